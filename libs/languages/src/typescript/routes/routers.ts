import type { CallExpression, Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { joinPaths } from '@seismo/facts/route-names';
import { all, type Asking } from '../compiler/asking';
import { dottedName, unwrapped } from '../syntax';
import { importsAny, type Framework } from './framework';
import type { RouteFile } from './route-file';
import { beside, type Located } from './tracer';

/** A router as one expression sees it. */
export interface Router {
  id: string;
  /** What this view of it puts before each path. */
  base: string;
  /** False for a parameter that may or may not be a router: its routes count only if one is passed for it. */
  isCertain: boolean;
}

export interface RouterCall {
  router: Router;
  method: string;
  call: CallExpression;
  args: Located[];
}

/** A framework in which routes are added by calling the methods of a router. */
export interface RouterStyle {
  packages: readonly string[];
  /** What makes a router when called, as `package` or `package.export`. */
  makers: RegExp;
  /** The types of a router, and of a function whose first parameter is one. */
  types: RegExp;
  /** Its methods other than the verbs. */
  methods: readonly string[];
  /** The method that returns a view of the router under the path given as its only argument. */
  viewMethod?: string;
  read(call: RouterCall, routers: Routers): Asking<void>;
}

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'all'];
const MAX_STEPS = 300;
const MAX_FACTORIES = 4;

export const verbOf = (method: string): string =>
  method.toLowerCase() === 'all' ? 'ANY' : method.toUpperCase();
export const isVerb = (method: string): boolean => VERBS.includes(method);

export function routerFramework(style: RouterStyle): Framework {
  const methods = new Set(style.methods);
  return {
    packages: style.packages,
    concerns: (script, isUsed) =>
      isUsed &&
      (importsAny(script, style.packages) ||
        VERBS.some((verb) => script.calledWithSeveral.has(verb)) ||
        script.sites.some(
          ({ role, form, name }) => role === 'call' && form === 'member' && methods.has(name),
        )),
    read: (file) => new Routers(file, style).read(),
  };
}

/** Finds the routers that a file's expressions mean, and records what is added to them. */
export class Routers {
  constructor(
    readonly file: RouteFile,
    private readonly style: RouterStyle,
  ) {}

  *read(): Asking<void> {
    const { file, style } = this;
    const calls = file.find((node) => ts.isCallExpression(node) || ts.isNewExpression(node));
    const uses = calls.flatMap((call) => {
      if (!ts.isCallExpression(call) || !ts.isPropertyAccessExpression(call.expression)) return [];
      const { expression: receiver, name } = call.expression;
      return isVerb(name.text) || style.methods.includes(name.text)
        ? [{ call, receiver, method: name.text }]
        : [];
    });
    uses.sort((a, b) => a.call.expression.end - b.call.expression.end);
    const routers = yield* all(uses.map(({ receiver }) => this.routerOf(file.at(receiver))));
    for (const [index, { call, method }] of uses.entries()) {
      const router = routers[index];
      const args = [...call.arguments].map((argument) => file.at(argument));
      if (router) yield* style.read({ router, method, call, args }, this);
    }
    const receivers = new Set(uses.map(({ receiver }) => dottedName(receiver)?.join('.')));
    yield* all(
      calls.map((call) => this.readHandOver(call.expression, [...(call.arguments ?? [])], receivers)),
    );
  }

  /** Adds the routes of `router.get(path, …, handler)`. */
  *addRoutes(
    { router, call }: RouterCall,
    verbs: string[],
    path: Located | undefined,
    handler: Located | undefined,
  ): Asking<void> {
    const { file } = this;
    const paths = path ? yield* file.trace.texts(path) : [''];
    const callee = call.expression;
    const shared = {
      router: router.id,
      handler: yield* file.handlerOf(handler),
      inline: file.inlineOf(call),
      ...file.linesOf(ts.isPropertyAccessExpression(callee) ? callee.name : call, call),
    };
    for (const verb of verbs) {
      for (const each of paths)
        file.facts.routes.push({ ...shared, verb: verbOf(verb), path: joinPaths(router.base, each) });
    }
  }

  mount(child: string, { id, base }: Router, prefix: string): void {
    this.file.facts.mounts.push({ child, parent: id, prefix: joinPaths(base, prefix) });
  }

  *routerOf(located: Located, steps = 0, factories = 0): Asking<Router | undefined> {
    if (steps > MAX_STEPS) return undefined;
    const { trace } = this.file;
    const origin = yield* trace.origin(located);
    const { node } = origin;
    const id = this.file.routerAt(origin);
    if (origin.external) return undefined;
    if (ts.isParameterDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isVariableDeclaration(node)) {
      return this.router(id, '', yield* this.isTypedAsRouter(origin));
    }
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return undefined;

    const callee = yield* trace.origin(beside(origin, node.expression));
    if (callee.external)
      return this.style.makers.test(callee.external) ? this.router(id, '', true) : undefined;
    const returned = factories < MAX_FACTORIES && trace.returned(callee);
    const made = returned && (yield* this.routerOf(returned, steps + 1, factories + 1));
    if (made) {
      // Each call of a factory gives a router of its own, which has the routes that the factory added.
      const router = this.router(id, made.base, made.isCertain);
      this.file.facts.mounts.push({ child: made.id, parent: id, prefix: '' });
      return router;
    }

    const access = unwrapped(node.expression);
    if (!ts.isPropertyAccessExpression(access)) return undefined;
    const router = yield* this.routerOf(beside(origin, access.expression), steps + 1, factories);
    const [path, ...others] = node.arguments ?? [];
    if (!router || !path || others.length > 0 || access.name.text !== this.style.viewMethod) return router;
    return { ...router, base: joinPaths(router.base, yield* trace.text(beside(origin, path))) || '/' };
  }

  /** The router that a function takes at a position. */
  parameterOf(located: Located, position: number): string | undefined {
    const { node } = located;
    const callable = ts.isClassLikeDeclaration(node)
      ? [...node.members].find(ts.isConstructorDeclaration)
      : node;
    const parameter =
      callable && ts.isFunctionLikeDeclaration(callable) ? callable.parameters.at(position) : undefined;
    return parameter && this.file.routerAt(beside(located, parameter));
  }

  private router(id: string, base: string, isCertain: boolean): Router {
    if (isCertain) this.file.facts.routers.add(id);
    return { id, base, isCertain };
  }

  private *isTypedAsRouter(located: Located): Asking<boolean> {
    const typeOf = (node: Node) => (node as Node & { type?: Node }).type;
    const { node } = located;
    const isFirst =
      ts.isParameterDeclaration(node) &&
      (node.parent as Node & { parameters: Node[] }).parameters[0] === node;
    const holder = isFirst && ts.isVariableDeclaration(node.parent.parent) ? node.parent.parent : undefined;
    const type = typeOf(node) ?? (holder && typeOf(holder));
    if (!type || !ts.isTypeReferenceNode(type)) return false;
    const { external = '' } = yield* this.file.trace.origin(beside(located, type.typeName));
    return this.style.types.test(external);
  }

  /** In `addRoutes(app)`, the function's parameter is the router. */
  private *readHandOver(
    callee: Node,
    args: Node[],
    receivers: ReadonlySet<string | undefined>,
  ): Asking<void> {
    for (const [position, argument] of args.entries()) {
      const name = dottedName(argument);
      const router =
        name && (name.length === 1 || name[0] === 'this') && (yield* this.routerOf(this.file.at(argument)));
      if (!router || !(router.isCertain || receivers.has(name.join('.')) || args.length === 1)) continue;
      const parameter = this.parameterOf(yield* this.file.trace.origin(this.file.at(callee)), position);
      if (parameter) this.mount(parameter, router, '');
    }
  }
}
