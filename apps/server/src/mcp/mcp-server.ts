import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import type { Request, Response } from 'express';
import { requireScope } from '@seismo/access/principal';
import { VERSION } from '@seismo/common/version';
import type { Operation } from '@seismo/operations/operation';
import { publicError } from '@seismo/operations/perform';
import { OPERATIONS } from '@seismo/operations/registry';
import type { Caller } from '../gateway';
import { inputSchemaOf, outputSchemaOf } from '../json-schemas';

/** Some clients cut the middle out of a longer answer. */
const ANSWER_BYTES = 10_000;

const TOOLS = new Map(OPERATIONS.filter(({ tool }) => tool).map((operation) => [operation.name, operation]));
// Each server would otherwise build its own, which takes longer than most answers.
const jsonSchemaValidator = new AjvJsonSchemaValidator();

export async function answerMcp(caller: Caller, request: Request, response: Response): Promise<void> {
  // The protocol wants a missing scope refused by HTTP status, before the tool is dispatched.
  for (const message of [request.body].flat() as (
    { method?: string; params?: { name?: string } } | undefined
  )[]) {
    const operation = message?.method === 'tools/call' && TOOLS.get(message.params?.name ?? '');
    if (operation) requireScope(caller.principal, operation.scope);
  }

  const server = new Server(
    { name: 'seismo', version: VERSION },
    { capabilities: { tools: {} }, jsonSchemaValidator },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [...TOOLS.values()].map(describe) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    callTool(caller, params.name, params.arguments),
  );
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  response.on('close', () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, request.body);
}

const describe = (operation: Operation): Tool => ({
  name: operation.name,
  description: operation.description,
  inputSchema: inputSchemaOf(operation) as Tool['inputSchema'],
  outputSchema: outputSchemaOf(operation) as Tool['outputSchema'],
  annotations: { readOnlyHint: !operation.writes, openWorldHint: false },
});

async function callTool(caller: Caller, name: string, input: unknown): Promise<CallToolResult> {
  const operation = TOOLS.get(name);
  if (!operation) throw new McpError(ErrorCode.InvalidParams, `There is no tool named ${name}.`);
  try {
    const answer = await caller.perform(operation, input, ANSWER_BYTES);
    return { content: [{ type: 'text', text: JSON.stringify(answer) }], structuredContent: answer };
  } catch (thrown) {
    const { statusCode, code, message } = publicError(thrown);
    const text =
      code === 'INVALID_INPUT' ? `Invalid arguments: ${message}` : `${statusCode} ${code}: ${message}`;
    return { isError: true, content: [{ type: 'text', text }] };
  }
}
