import * as z from 'zod';
import type { Principal, Scope } from '@seismo/access/principal';
import type { Config } from '@seismo/common/config';
import type { GraphStore } from '@seismo/graph/graph-store';
import type { Records } from '@seismo/graph/records';
import type { JobQueue } from '@seismo/jobs/job-queue';
import type { SearchStore } from '@seismo/search/search-store';
import type { Hosts } from '@seismo/sync/hosts/hosts';

export interface Services {
  config: Config;
  graph: GraphStore;
  records: Records;
  search: SearchStore;
  jobs: JobQueue;
  hosts: Hosts;
}

export interface Call extends Services {
  principal: Principal;
  workspace: string;
}

/** Something that Seismo does, written once and served by every interface. */
export interface Operation<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodObject = z.ZodObject,
> {
  name: string;
  description: string;
  scope: Scope | 'operator';
  /** Whether MCP lists it. */
  tool?: boolean;
  /** Whether it changes anything. */
  writes?: boolean;
  /** The path is under `/v1`. Its `:parameters` are fields of the input. */
  http: { method: 'get' | 'post' | 'delete'; path: string };
  input: Input;
  output: Output;
  /** The output's lists that a cursor pages through. Its schemas then have `PAGED_INPUT` and `PAGED_OUTPUT`. */
  paged?: readonly string[];
  run(input: z.output<Input>, call: Call): Promise<z.output<Output>>;
  /** Shortens what paging cannot, for a reader with little room. */
  abridge?(output: z.output<Output>): z.output<Output>;
}

export const defineOperation = <Input extends z.ZodObject, Output extends z.ZodObject>(
  operation: Operation<Input, Output>,
) => operation;

export const text = (max: number) => z.string().trim().min(1).max(max);

export const WORKSPACE_INPUT = {
  org: text(64).optional().describe("A workspace. The default is the key's own."),
};

export const PAGED_INPUT = {
  cursor: text(500).optional().describe('The nextCursor of the previous answer.'),
};

export const PAGED_OUTPUT = {
  truncated: z.boolean().describe('True whenever anything is left out.'),
  totals: z.record(z.string(), z.int()).optional().describe('The length of each list over all pages.'),
  nextCursor: z.string().nullable().optional(),
};
