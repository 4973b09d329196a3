import type * as z from 'zod';
import type { Operation } from '@seismo/operations/operation';

/** An operation's answer, by its type alone: the CLI loads no operation's code. */
export type AnswerOf<Op extends Pick<Operation, 'output'>> = z.output<Op['output']>;
