import { unescape } from 'node:querystring';
import * as z from 'zod';
import { SeismoError } from './errors';
import { dataFolder } from './home';

const list = (fallback: string) =>
  z
    .string()
    .default(fallback)
    .transform((value) =>
      value
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    );
const url = (protocol: RegExp) => z.url({ protocol }).optional();

function credentialsIn(address: string) {
  const { origin, username, password } = new URL(address);
  return { origin, user: unescape(username), secret: unescape(password) };
}

const environment = z.object({
  SEISMO_HOST: z.string().default('127.0.0.1'),
  SEISMO_PORT: z.coerce.number().int().min(0).max(65535).optional(),
  SEISMO_ALLOWED_HOSTS: list(''),
  SEISMO_ALLOWED_ORIGINS: list(''),
  SEISMO_GIT_HOSTS: list('github.com,gitlab.com,bitbucket.org'),
  SEISMO_WORKERS: z.coerce.number().int().min(0).max(64).default(1),
  SEISMO_NAMESPACE: z
    .string()
    .regex(/^[a-z][a-z0-9-]*$/)
    .default('seismo'),
  SEISMO_POLL_SECONDS: z.coerce.number().positive().default(300),
  BRANCH_RETENTION_DAYS: z.coerce.number().positive().default(14),
  SEISMO_GIT_CREDENTIALS: z
    .string()
    .default('')
    .transform((value) => value.split(/\s+/).filter(Boolean))
    .pipe(
      z.array(
        z
          .url({ protocol: /^https?$/, error: 'Use the form https://USER:TOKEN@HOST' })
          .transform(credentialsIn),
      ),
    ),
  SEISMO_GITHUB_API_URL: url(/^https?$/).default('https://api.github.com'),
  SEISMO_GITHUB_APP_ID: z.string().optional(),
  SEISMO_GITHUB_PRIVATE_KEY: z.string().optional(),
  SEISMO_GITHUB_TOKEN: z.string().optional(),
  SEISMO_GITHUB_WEBHOOK_SECRET: z.string().optional(),
  SEISMO_GITLAB_URL: url(/^https?$/).default('https://gitlab.com'),
  SEISMO_GITLAB_TOKEN: z.string().optional(),
  SEISMO_GITLAB_WEBHOOK_SECRET: z.string().optional(),
  NEO4J_URL: url(/^(?:bolt|neo4j)(?:\+ss?c?)?$/),
  NEO4J_USER: z.string().default('neo4j'),
  NEO4J_PASSWORD: z.string().default(''),
  NEO4J_DATABASE: z.string().default('neo4j'),
  ELASTICSEARCH_URL: url(/^https?$/),
  REDIS_URL: url(/^rediss?$/),
});

export interface ClusterConfig {
  neo4j: { url: string; user: string; password: string; database: string };
  elasticsearchUrl: string;
  redisUrl: string;
  /** Names the search index and the queue. */
  namespace: string;
}

export interface Config {
  home: string;
  host: string;
  port?: number;
  allowedHosts: string[];
  allowedOrigins: string[];
  gitHosts: string[];
  gitCredentials: ReturnType<typeof credentialsIn>[];
  github: { apiUrl: string; appId?: string; privateKey?: string; token?: string; webhookSecret?: string };
  gitlab: { url: string; token?: string; webhookSecret?: string };
  pollMs: number;
  branchRetentionDays: number;
  workers: number;
  /** Absent in embedded mode. */
  cluster?: ClusterConfig;
}

const invalid = (message: string) => new SeismoError(500, 'INVALID_CONFIGURATION', message);

export function readConfig(variables: NodeJS.ProcessEnv = process.env): Config {
  const parsed = environment.safeParse(
    Object.fromEntries(Object.entries(variables).filter(([, value]) => value)),
  );
  if (!parsed.success) {
    throw invalid(parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  }
  const env = parsed.data;
  const config: Config = {
    home: dataFolder(variables),
    host: env.SEISMO_HOST,
    port: env.SEISMO_PORT,
    allowedHosts: env.SEISMO_ALLOWED_HOSTS,
    allowedOrigins: env.SEISMO_ALLOWED_ORIGINS,
    gitHosts: env.SEISMO_GIT_HOSTS,
    gitCredentials: env.SEISMO_GIT_CREDENTIALS,
    github: {
      apiUrl: env.SEISMO_GITHUB_API_URL.replace(/\/$/, ''),
      appId: env.SEISMO_GITHUB_APP_ID,
      privateKey: env.SEISMO_GITHUB_PRIVATE_KEY,
      token: env.SEISMO_GITHUB_TOKEN,
      webhookSecret: env.SEISMO_GITHUB_WEBHOOK_SECRET,
    },
    gitlab: {
      url: env.SEISMO_GITLAB_URL,
      token: env.SEISMO_GITLAB_TOKEN,
      webhookSecret: env.SEISMO_GITLAB_WEBHOOK_SECRET,
    },
    pollMs: env.SEISMO_POLL_SECONDS * 1000,
    branchRetentionDays: env.BRANCH_RETENTION_DAYS,
    workers: env.SEISMO_WORKERS,
  };
  // Only NEO4J_URL switches the mode: many shells have a REDIS_URL that is meant for something else.
  if (!env.NEO4J_URL) return { ...config, workers: Math.max(config.workers, 1) };
  if (!env.ELASTICSEARCH_URL || !env.REDIS_URL) {
    throw invalid('NEO4J_URL selects cluster mode, which also needs ELASTICSEARCH_URL and REDIS_URL.');
  }
  const neo4j = {
    url: env.NEO4J_URL,
    user: env.NEO4J_USER,
    password: env.NEO4J_PASSWORD,
    database: env.NEO4J_DATABASE,
  };
  const { ELASTICSEARCH_URL: elasticsearchUrl, REDIS_URL: redisUrl, SEISMO_NAMESPACE: namespace } = env;
  return { ...config, cluster: { neo4j, elasticsearchUrl, redisUrl, namespace } };
}
