import pluralize from 'pluralize';
import type { SyntaxNode } from '../../syntax/node';
import {
  calledName,
  literalText,
  literalTexts,
  option,
  pairsOf,
  positionalArguments,
  statementsOf,
} from '../syntax';

const UNREADABLE = '{?}';
const VERBS = /^(get|post|put|patch|delete|options|match)$/;
/** Action, verb, where in the resource it is, and what follows in the path. */
const ACTIONS = [
  ['index', 'get', 'collection', ''],
  ['create', 'post', 'collection', ''],
  ['new', 'get', 'new', ''],
  ['edit', 'get', 'member', 'edit'],
  ['show', 'get', 'member', ''],
  ['update', 'patch', 'member', ''],
  ['update', 'put', 'member', ''],
  ['destroy', 'delete', 'member', ''],
] as const;
const PATHLESS_ACTIONS = /^:(index|create|new|show|update|destroy)$/;

type Place = 'collection' | 'member' | 'new' | 'nested';

/** What the blocks around a call have said. */
export interface RouteScope {
  path: string;
  /** The controllers' folder. */
  module: string;
  controller?: string | undefined;
  shallow?: boolean;
  /** The path without that of any resource, where shallow members go. */
  shallowPath: string;
  /** The resource whose block this is, with its paths below `path`. */
  resource?: Record<Place, string> & { isSingular: boolean };
  /** Set once a place in the resource has been entered. */
  place?: Place | undefined;
  only?: SyntaxNode | undefined;
  except?: SyntaxNode | undefined;
  to?: SyntaxNode | undefined;
}

export interface RouteSink {
  route(call: SyntaxNode, verb: string, path: string, controller?: string, action?: string): void;
  /** `draw :admin` or `mount Blog::Engine`. */
  mount(call: SyntaxNode, child: SyntaxNode, scope: RouteScope): void;
}

/** Follows the routing DSL as far as its arguments are literals. */
export class Mapper {
  private readonly concerns = new Map<string, SyntaxNode | undefined>();

  constructor(private readonly sink: RouteSink) {}

  visit(node: SyntaxNode, scope: RouteScope): void {
    if (node.type !== 'call' || node.field('receiver')) {
      for (const child of node.children) this.visit(child, scope);
      return;
    }
    const name = calledName(node);
    const args = positionalArguments(node);
    if (VERBS.test(name)) this.match(node, scope);
    else if (name === 'root')
      this.add(
        node,
        'get',
        '',
        args[0] ?? option(node, 'to'),
        undefined,
        scope.resource && !scope.place ? enter(scope, 'collection') : scope,
      );
    else if (name === 'resources' || name === 'resource')
      for (const each of args) this.resource(node, each, scope);
    else if (name === 'concern') this.concerns.set(textOf(args[0]), node.field('block'));
    else if (name === 'concerns') this.applyConcerns(args.flatMap(literalTexts), scope);
    else if (name === 'draw' && args[0]) this.sink.mount(node, args[0], scope);
    else if (name === 'mount') {
      const pair = args[0] ? undefined : pairsOf(node)[0];
      const child = args[0] ?? pair?.field('key');
      if (child)
        this.sink.mount(node, child, {
          ...scope,
          path: `${scope.path}/${textOf(pair?.field('value') ?? option(node, 'at'))}`,
        });
    } else this.block(node.field('block'), innerScope(node, scope));
  }

  private block(block: SyntaxNode | undefined, scope: RouteScope): void {
    for (const statement of statementsOf(block)) this.visit(statement, scope);
  }

  private applyConcerns(names: readonly string[], scope: RouteScope): void {
    for (const name of names) {
      const block = this.concerns.get(name);
      // Out of the table meanwhile, so that one that names itself ends.
      this.concerns.delete(name);
      this.block(block, scope);
      this.concerns.set(name, block);
    }
  }

  private resource(call: SyntaxNode, nameNode: SyntaxNode, outer: RouteScope): void {
    const name = textOf(nameNode);
    const isSingular = calledName(call) === 'resource';
    const path = option(call, 'path') ? textOf(option(call, 'path')) : name;
    const param = literalText(option(call, 'param')) ?? 'id';
    const singular = pluralize.singular(literalText(option(call, 'as')) ?? name);
    const scope: RouteScope = {
      ...withOptions(call, nested(outer)),
      controller: literalText(option(call, 'controller')) ?? (isSingular ? pluralize.plural(name) : name),
      place: undefined,
      resource: {
        isSingular,
        collection: path,
        new: `${path}/new`,
        member: isSingular ? path : `${path}/:${param}`,
        nested: isSingular ? path : `${path}/:${singular}_${param}`,
      },
    };
    this.block(call.field('block'), scope);
    this.applyConcerns(literalTexts(option(call, 'concerns')), scope);
    const limits =
      option(call, 'only') || option(call, 'except')
        ? { only: option(call, 'only'), except: option(call, 'except') }
        : outer;
    for (const [action, verb, place, suffix] of ACTIONS) {
      const isWanted =
        (!limits.only || literalTexts(limits.only).includes(action)) &&
        !literalTexts(limits.except).includes(action);
      if (isWanted && !(isSingular && action === 'index')) {
        this.sink.route(
          call,
          verb,
          `${enter(scope, place).path}/${suffix}`,
          controllerOf(scope.controller, scope),
          action,
        );
      }
    }
  }

  private match(call: SyntaxNode, outer: RouteScope): void {
    const args = positionalArguments(call);
    const pair = args.length ? undefined : pairsOf(call).find((each) => each.field('key')?.type === 'string');
    const on = literalText(option(call, 'on'));
    const scope = isPlace(on) ? enter(outer, on) : nested(outer);
    const verbs = calledName(call) === 'match' ? literalTexts(option(call, 'via')) : [calledName(call)];
    for (const node of pair ? [pair.children[0]!] : args) {
      const isPathless = scope.place && scope.place !== 'nested' && PATHLESS_ACTIONS.test(node.text);
      const path = option(call, 'path') ? textOf(option(call, 'path')) : isPathless ? '' : textOf(node);
      for (const verb of verbs.length ? verbs : ['all']) {
        this.add(
          call,
          verb === 'all' ? 'any' : verb,
          path,
          pair?.field('value') ?? option(call, 'to') ?? scope.to,
          textOf(node),
          scope,
        );
      }
    }
  }

  private add(
    call: SyntaxNode,
    verb: string,
    path: string,
    to: SyntaxNode | undefined,
    name: string | undefined,
    scope: RouteScope,
  ): void {
    let controller = literalText(option(call, 'controller')) ?? scope.controller;
    let action = literalText(option(call, 'action'));
    const implied =
      name
        ?.replace(/\(\.:format\)$/, '')
        .replace(/^\//, '')
        .replaceAll('-', '_') ?? '';
    if (to) {
      const parts = literalText(to)?.split('#') ?? [];
      action = parts.pop();
      controller = parts.pop() || controller;
    } else if (!action && /^[\w/]+$/.test(implied)) {
      const parts = implied.split('/');
      action = parts.pop();
      controller = parts.join('/') || controller;
    }
    this.sink.route(call, verb, `${scope.path}/${path}`, controllerOf(controller, scope), action);
  }
}

function textOf(node: SyntaxNode | undefined): string {
  return node?.type === 'nil' ? '' : (literalText(node) ?? UNREADABLE);
}

function isPlace(name: string | undefined): name is Place {
  return /^(collection|member|new|nested)$/.test(name ?? '');
}

function controllerOf(controller: string | undefined, { module }: RouteScope): string | undefined {
  return controller && (controller.startsWith('/') ? controller : `${module}/${controller}`);
}

function enter(scope: RouteScope, place: Place): RouteScope {
  const { resource } = scope;
  if (!resource) return scope;
  const isShallow = scope.shallow && !resource.isSingular && (place === 'member' || place === 'nested');
  return { ...scope, place, path: `${isShallow ? scope.shallowPath : scope.path}/${resource[place]}` };
}

/** What stands directly in a resource's block is about one of its members. */
function nested(scope: RouteScope): RouteScope {
  return scope.place ? scope : enter(scope, scope.resource?.isSingular ? 'member' : 'nested');
}

function withOptions(call: SyntaxNode, scope: RouteScope, module = option(call, 'module')): RouteScope {
  const shallow = option(call, 'shallow');
  return {
    ...scope,
    module: module ? `${scope.module}/${textOf(module)}` : scope.module,
    shallow: shallow ? shallow.text === 'true' : scope.shallow,
  };
}

function innerScope(call: SyntaxNode, outer: RouteScope): RouteScope {
  const name = calledName(call);
  const [first] = positionalArguments(call);
  if (isPlace(name)) return enter(outer, name);
  if (name === 'shallow') return { ...outer, shallow: true };
  if (name === 'controller') return { ...outer, controller: literalText(first) };
  if (name !== 'scope' && name !== 'namespace') return outer;
  const scope =
    name === 'scope'
      ? withOptions(call, outer)
      : withOptions(call, nested(outer), option(call, 'module') ?? first);
  const written = option(call, 'path') ?? first;
  const path = written ? textOf(written) : '';
  const shallowPath =
    literalText(option(call, 'shallow_path')) ?? (scope.place === 'nested' && name === 'scope' ? '' : path);
  return {
    ...scope,
    path: `${scope.path}/${path}`,
    shallowPath: `${scope.shallowPath}/${shallowPath}`,
    controller: literalText(option(call, 'controller')) ?? scope.controller,
    only: option(call, 'only') ?? scope.only,
    except: option(call, 'except') ?? scope.except,
    to: option(call, 'to') ?? scope.to,
  };
}
