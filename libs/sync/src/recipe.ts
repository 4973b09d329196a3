import { digestOf } from '@seismo/common/ids';
import type { Source } from '@seismo/graph/record-schema';

/** The build sets it to a digest of the code that makes a graph, so that nobody has to remember to raise it. */
declare const SEISMO_EXTRACTOR_VERSION: string;

export const extractorVersion = (): string => SEISMO_EXTRACTOR_VERSION;

/** Everything besides the commit that a repository's graph depends on. */
export const recipeOf = ({ name }: Source): string => digestOf([extractorVersion(), name]);
