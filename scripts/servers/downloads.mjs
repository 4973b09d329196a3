import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { ELASTICSEARCH_VERSION, NEO4J_VERSION } from './settings.mjs';

const cache = path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'seismo-servers');

const maven = (cwd, ...args) =>
  execFileSync('mvn', ['--batch-mode', '--quiet', ...args], { cwd, stdio: ['ignore', 2, 2] });

/** Fills a scratch folder and renames it, so that a broken download is never taken for a whole one. */
function cached(name, fill) {
  const folder = path.join(cache, name);
  if (!existsSync(folder)) {
    console.error(`Downloading ${name} with Maven…`);
    mkdirSync(cache, { recursive: true });
    const scratch = mkdtempSync(`${folder}-partial-`);
    fill(scratch);
    renameSync(scratch, folder);
  }
  return folder;
}

export const neo4jJars = () =>
  cached(`neo4j-${NEO4J_VERSION}`, (folder) => {
    const artifact = (group, name, version) =>
      `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
    writeFileSync(
      path.join(folder, 'pom.xml'),
      `<project><modelVersion>4.0.0</modelVersion>${artifact('local', 'jars', '1')}
      <dependencies><dependency>${artifact('org.neo4j', 'neo4j', NEO4J_VERSION)}</dependency></dependencies></project>`,
    );
    maven(folder, 'dependency:copy-dependencies', '-DincludeScope=runtime', '-DoutputDirectory=.');
  });

export function elasticsearchZip() {
  const artifact = `org.elasticsearch.distribution.integ-test-zip:elasticsearch:${ELASTICSEARCH_VERSION}:zip`;
  const name = `elasticsearch-${ELASTICSEARCH_VERSION}`;
  const folder = cached(name, (into) =>
    maven(into, 'dependency:copy', `-Dartifact=${artifact}`, '-DoutputDirectory=.'),
  );
  return path.join(folder, `${name}.zip`);
}
