import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { camelCase } from 'change-case';
import { CODEGRAPH_ENV } from '../peers/codegraph';
import { COMMAND, type Instance } from '../harness/instance';
import type { Question } from './questions';

/** One way of asking. It throws on any error, so that no failure is timed as an answer. */
export interface Asker {
  ask(question: Question): Promise<unknown>;
  accepts?(question: Question): boolean;
  close?(): Promise<void>;
}

const ROUTES = { search_code: 'search', blast_radius: 'blast-radius', list_repos: 'repositories' };
const FILES = '{ filePath depth relations callers { symbol calls callLines } }';
const SELECTIONS = {
  search_code: '{ results { filePath summary match symbols { name signature lineStart lineEnd } } }',
  blast_radius: `{ dependentFiles ${FILES} coveringTests ${FILES} truncated }`,
  list_repos: '{ repositories { repoFullName indexStatus lastCommitSha } }',
};

async function overMcp(
  transport: Transport,
  toolFor: (question: Question) => { name: string; arguments: object },
): Promise<Asker> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  return {
    async ask(question) {
      const result = await client.callTool(toolFor(question) as Parameters<Client['callTool']>[0]);
      if (result.isError) throw new Error(JSON.stringify(result.content));
    },
    close: () => client.close(),
  };
}

export async function seismoInterfaces(instance: Instance): Promise<Record<string, Asker>> {
  const { url } = instance.card;
  const key = (await instance.cli('key', 'create', '--scopes', 'knowledge:read')).trim();
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const request = async (route: string, init?: RequestInit) => {
    const response = await fetch(url + route, { headers, ...init });
    const body = (await response.json()) as object;
    if (!response.ok || 'errors' in body) throw new Error(JSON.stringify(body));
    return body;
  };
  const sameTool = ({ operation, input }: Question) => ({ name: operation, arguments: input });
  return {
    REST: {
      ask: ({ operation, input }) =>
        request(`/v1/code-intel/${ROUTES[operation]}?${new URLSearchParams(input)}`),
    },
    GraphQL: {
      ask({ operation, input }) {
        const given = Object.entries(input).map(([name, value]) => `(${name}: ${JSON.stringify(value)})`);
        const query = `{ ${camelCase(operation)}${given.join('')} ${SELECTIONS[operation]} }`;
        return request('/graphql', { method: 'POST', body: JSON.stringify({ query }) });
      },
    },
    'MCP HTTP': await overMcp(
      new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }),
      sameTool,
    ),
    'MCP stdio': await overMcp(
      new StdioClientTransport({ command: process.execPath, args: [COMMAND, 'mcp'], env: instance.env }),
      sameTool,
    ),
    CLI: { ask: ({ operation, input }) => instance.cli('call', operation, JSON.stringify(input)) },
  };
}

/** The peer's nearest tools: `search` for a name, `explore` for a sentence and `impact` for a symbol. */
export async function codegraphInterface(command: string, checkout: string): Promise<Asker> {
  const env = {
    ...CODEGRAPH_ENV,
    CODEGRAPH_MCP_TOOLS: 'explore,search,callers,impact',
    CODEGRAPH_NO_DAEMON: '1',
  };
  const transport = new StdioClientTransport({
    command,
    args: ['serve', '--mcp'],
    cwd: checkout,
    env,
    stderr: 'ignore',
  });
  const asker = await overMcp(transport, ({ input: { q, symbol } }) =>
    q
      ? { name: q.includes(' ') ? 'codegraph_explore' : 'codegraph_search', arguments: { query: q } }
      : { name: 'codegraph_impact', arguments: { symbol } },
  );
  return { ...asker, accepts: ({ input }) => 'q' in input || 'symbol' in input };
}
