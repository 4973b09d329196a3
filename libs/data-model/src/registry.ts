import { efcore } from './orms/csharp/efcore';
import { bun } from './orms/go/bun';
import { ent } from './orms/go/ent';
import { gorm } from './orms/go/gorm';
import { jpa } from './orms/java/jpa';
import { django } from './orms/python/django';
import { peewee } from './orms/python/peewee';
import { sqlalchemy } from './orms/python/sqlalchemy';
import { sqlmodel } from './orms/python/sqlmodel';
import { tortoise } from './orms/python/tortoise';
import { activerecord } from './orms/ruby/activerecord';
import { diesel } from './orms/rust/diesel';
import { prisma } from './orms/prisma/prisma';
import { drizzle, mikroOrm, mongoose, sequelize, typeorm } from './orms/script/plugins';
import type { ModelPlugin } from './plugin';
import { sqlFiles } from './sql/sql-files';
import { sqlStrings } from './sql/sql-strings';

// prettier-ignore
export const MODEL_PLUGINS: readonly ModelPlugin[] = [
  efcore,
  bun,
  ent,
  gorm,
  jpa,
  django,
  peewee,
  sqlalchemy,
  sqlmodel,
  tortoise,
  activerecord,
  diesel,
  drizzle,
  typeorm,
  sequelize,
  mikroOrm,
  mongoose,
  prisma,
  sqlStrings,
  sqlFiles,
];
