import { homedir } from 'node:os';
import path from 'node:path';

export const dataFolder = (env: NodeJS.ProcessEnv = process.env): string =>
  path.resolve(env.SEISMO_HOME || path.join(homedir(), '.seismo'));

/** How the CLI finds the process that owns a data folder, and proves that it is the operator. */
export interface ServiceCard {
  pid: number;
  url: string;
  version: string;
  token: string;
}

export const serviceCardPath = (home: string): string => path.join(home, 'service.json');
