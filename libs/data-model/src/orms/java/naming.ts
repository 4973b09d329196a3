import type { SourceTree } from '@seismo/facts/source-tree';
import { folderOf } from '../../services';
import { cached, nearest } from '../shared/project';

export interface Naming {
  /** A logical name, written or implied, as the database has it. */
  physical(name: string): string;
  /** Spring names a join table after the owner's attribute; JPA, after the other table. */
  joinsByAttribute: boolean;
}

const SETTINGS = /(^|\/)(application[^/]*\.(properties|ya?ml)|persistence\.xml)$/;
const BUILD = /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/;
const BOOT = /\bspring-boot|org\.springframework\.boot|org\.springframework\.data\.jpa/;

const settingsOf = cached((tree: SourceTree) => {
  const files = (names: RegExp) =>
    tree.paths
      .filter((path) => names.test(path) && !path.includes('/test/'))
      .map((path) => ({ path, text: (tree.read(path) ?? '').replace(/^\s*#.*/gm, '') }));
  const builds = files(BUILD);
  return {
    physical: files(SETTINGS).filter(({ text }) => /physical[-_.]?(naming_)?strategy/i.test(text)),
    implicit: files(SETTINGS).filter(({ text }) => /implicit[-_.]?(naming_)?strategy/i.test(text)),
    builds,
    // With no build file to say so, the code's imports do.
    importsBoot:
      !builds[0] && tree.paths.some((path) => /\.(java|kt)$/.test(path) && BOOT.test(tree.read(path) ?? '')),
    // A factory made by hand does not get Spring Boot's strategies.
    ownFactories: tree.paths.filter(
      (path) =>
        /\.(java|kt)$/.test(path) &&
        tree.read(path)?.match(/new LocalContainerEntityManagerFactoryBean\(\)(?![^]*NamingStrategy)/),
    ),
  };
});

/** Hibernate keeps names as written. Spring Boot makes them snake case, unless it is set otherwise. */
export function namingFor(tree: SourceTree, path: string): Naming {
  const { physical, implicit, builds, importsBoot, ownFactories } = settingsOf(tree)!;
  const above = builds.filter((build) => path.startsWith(folderOf(build.path)));
  const inProject = (other: string): boolean =>
    above.length === 0 || above.some((build) => other.startsWith(folderOf(build.path)));
  const setting = (files: typeof physical): string | undefined =>
    nearest(
      files.filter((file) => inProject(file.path)),
      path,
    )?.text;
  const isBoot = (importsBoot || above.some(({ text }) => BOOT.test(text))) && !ownFactories.some(inProject);
  const [physicalText, implicitText] = [setting(physical), setting(implicit)];
  const snakes = physicalText ? !physicalText.includes('PhysicalNamingStrategyStandardImpl') : isBoot;
  return {
    joinsByAttribute: implicitText ? implicitText.includes('SpringImplicitNamingStrategy') : isBoot,
    physical(name) {
      const bare = name.replace(/["`[\]]/g, '');
      return snakes ? bare.replace(/(?<=[a-z])(?=[A-Z][a-z])/g, '_').toLowerCase() : bare;
    },
  };
}
