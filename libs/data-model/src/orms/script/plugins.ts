import type { ModelPlugin } from '../../plugin';
import type { Table } from '../../table';
import type { Outline } from './outline';
import { readOutline } from './read-outline';
import type { Scripts } from './scripts';

type TableReader = (scripts: Scripts) => Table[];

/** The rules are imported only once a file is marked, so that other repositories pay for the marker alone. */
function scriptPlugin(
  id: string,
  marker: (text: string) => boolean,
  rules: () => Promise<{ tablesOf: TableReader }>,
  accessor?: RegExp,
): ModelPlugin<Outline> {
  return {
    id,
    accessor,
    extensions: ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'],
    manifest: /^package\.json$/,
    marker: (text, path) => marker(text) && !/\.d\.[cm]?ts$|(^|\/)migrations?\//.test(path),
    extract: ({ path, text }) => readOutline(path, text),
    async build(files, context) {
      const { Scripts } = await import('./scripts');
      const { tablesOf } = await rules();
      return { tables: tablesOf(new Scripts(files, context)) };
    },
  };
}

export const drizzle = scriptPlugin(
  'drizzle',
  (text) =>
    text.includes('drizzle') &&
    /drizzle-orm\/\w+-core|\bcasing\s*:/.test(text) &&
    /able\w*\s*[(.<]|casing/.test(text),
  () => import('./drizzle'),
  /\.query\s*\.(\w+)\s*\.find(?:Many|First)\(/g,
);

export const typeorm = scriptPlugin(
  'typeorm',
  (text) =>
    /typeorm/i.test(text) && /@(\w+\.)?\w*Entity\w*\(|EntitySchema|namingStrategy|entityPrefix/.test(text),
  () => import('./typeorm'),
);

export const mikroOrm = scriptPlugin(
  'mikro-orm',
  (text) =>
    text.includes('mikro-orm') &&
    /@Entity\(|EntitySchema|defineEntity|namingStrategy|metadataProvider|mikro-orm\/mongodb/.test(text),
  () => import('./mikro-orm'),
);

const ASSOCIATION = /\.(?:belongsTo|belongsToMany|hasMany|hasOne)\s*\(/;

export const sequelize = scriptPlugin(
  'sequelize',
  (text) =>
    (/sequelize|DataTypes/i.test(text) &&
      /\.(define|init)\s*[<(]|@Table\b|@Attribute\(|\bdefine\s*:/.test(text)) ||
    ASSOCIATION.test(text),
  () => import('./sequelize'),
  /\b(?:models|db)\.(\w+)\s*\.(?:find\w+|create|bulkCreate|update|upsert|destroy|count)\(/g,
);

export const mongoose = scriptPlugin(
  'mongoose',
  (text) => /mongoose/i.test(text) && /\b(model|discriminator|Schema)\s*[<(]|\.forFeature/.test(text),
  () => import('./mongoose'),
);
