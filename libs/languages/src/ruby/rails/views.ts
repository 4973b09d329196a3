import { pascalCase } from 'change-case';
import type { FactsBuilder } from '../../syntax/builder';
import type { SyntaxNode } from '../../syntax/node';
import type { Framework } from '../../syntax/syntax-language';
import { codeInTemplate } from '../../syntax/templates';
import type { Main } from '../expressions';
import { calledName, constantNamed, literalText, positionalArguments, statementsOf } from '../syntax';
import { controllerIn, CONTROLLERS } from './routes';

/** The hidden class that views run in. It has every helper's methods. */
const VIEW = 'view context';

/** An ERB template's Ruby, so that calls made only by views are not overlooked. */
export function erbCode(text: string): string {
  return codeInTemplate(text, /<%([%#]|[=-]*)(.*?)(?:-?%>|$)/gs, ([, marker, code = '']) =>
    marker === '#' || marker === '%' ? '' : `${code.replace(/(^|\s)#(?!\{).*$/, '')};`,
  );
}

/** A view sees the instance variables of the controller or mailer that its folder is named after. */
export function viewContext(b: FactsBuilder): Main {
  const folder = /(?:^|\/)app\/views\/(.+)\//.exec(b.facts.path)?.[1] ?? '';
  const owner = folder.endsWith('mailer')
    ? constantNamed(
        b,
        folder
          .split('/')
          .map((part) => pascalCase(part))
          .join('::'),
      )
    : controllerIn(b, b.name(CONTROLLERS), folder === 'layouts' ? 'application' : folder);
  return { self: b.instance(b.name(VIEW, 'type')), fields: b.instance(owner) };
}

export const railsHelpers: Framework = (root, b) => {
  if (!/(^|\/)app\/(helpers|controllers)\//.test(b.facts.path)) return;
  for (const type of root.descendants('class', 'module')) {
    const isHelper = type.type === 'module' && b.facts.path.includes('app/helpers/');
    const exposed = isHelper
      ? []
      : type.descendants('call').filter((call) => calledName(call) === 'helper_method');
    const names = new Set(exposed.flatMap(positionalArguments).map(literalText));
    const methods = statementsOf(type).filter(
      (node) => node.type === 'method' && (isHelper || names.has(node.field('name')?.text)),
    );
    if (methods.length) lendToViews(b, root, methods);
  }
};

function lendToViews(b: FactsBuilder, root: SyntaxNode, methods: readonly SyntaxNode[]): void {
  b.declare(root, { name: VIEW, kind: 'class', hidden: true, partial: true }, () => {
    for (const method of methods) {
      const standsFor = b.declarationAt(method);
      const { symbol, type, values } = b.facts.declarations[standsFor ?? -1] ?? {};
      if (symbol)
        b.declare(method, { name: symbol.name, kind: 'method', hidden: true, standsFor, type, values });
    }
  });
}
