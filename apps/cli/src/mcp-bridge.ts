import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ErrorCode, isJSONRPCRequest, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '@seismo/common/errors';
import { findService } from './client';

/** MCP over stdio: relays each message to the service, so that every agent shares one index. */
export async function bridgeMcp(): Promise<void> {
  const agent = new StdioServerTransport();

  async function connect(): Promise<StreamableHTTPClientTransport> {
    const { url, token } = await findService();
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    const transport = new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit });
    transport.onmessage = (message) => void agent.send(message);
    await transport.start();
    return transport;
  }

  let service = connect();
  await service;

  async function relay(message: JSONRPCMessage): Promise<void> {
    const used = service;
    try {
      await (await used).send(message);
    } catch {
      // An agent outlives many restarts of the service, each with a new token.
      if (service === used) service = connect();
      await (await service).send(message);
    }
  }

  agent.onmessage = (message) =>
    void relay(message).catch(async (error: unknown) => {
      if (!isJSONRPCRequest(message)) return;
      await agent.send({
        jsonrpc: '2.0',
        id: message.id,
        error: { code: ErrorCode.InternalError, message: messageOf(error) },
      });
    });
  await agent.start();
}
