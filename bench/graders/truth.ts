import { z } from 'zod';

/** Caller's file, callee's file, callee's bare name. Constructing an object is a call of its class. */
const callEdge = z.tuple([z.string(), z.string(), z.string()]);
export type CallEdge = z.infer<typeof callEdge>;

export const truthSchema = z.object({
  /** The files that the tool analysed. An edge with an end elsewhere is not graded. */
  files: z.array(z.string()),
  /** Calls that the tool ties to a body in the repository. */
  truth: z.array(callEdge),
  /** Neither required nor wrong, such as the function that a called alias stands for. */
  allowed: z.array(callEdge),
  /** A file and a name that it calls, which the tool cannot tie to a body. Such edges are not graded. */
  open: z.array(z.tuple([z.string(), z.string()])),
});
export type Truth = z.infer<typeof truthSchema>;

/** Asks a language's own tooling for the calls in a checkout. */
export interface TruthProducer {
  language: string;
  tool: string;
  extensions: readonly string[];
  produce(checkout: string): Truth;
}
