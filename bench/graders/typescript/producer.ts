import path from 'node:path';
import ts from 'typescript';
import { trackedFiles } from '../checkout';
import type { CallEdge, Truth, TruthProducer } from '../truth';

export const typescriptProducer: TruthProducer = {
  language: 'typescript',
  tool: `TypeScript ${ts.version}`,
  extensions: ['.ts', '.tsx'],
  produce(checkout) {
    const files = trackedFiles(checkout).filter((file) => /(?<!\.d)\.ts$|\.tsx$/.test(file));
    const pathOf = new Map(files.map((file) => [path.join(checkout, file), file]));
    const program = ts.createProgram([...pathOf.keys()], compilerOptions(checkout));
    const result: Truth = { files, truth: [], allowed: [], open: [] };
    for (const source of program.getSourceFiles()) {
      if (pathOf.has(source.fileName)) recordCalls(source, program.getTypeChecker(), pathOf, result);
    }
    return result;
  },
};

/** The root tsconfig's options, for its aliases, under the most lenient module rules. */
function compilerOptions(checkout: string): ts.CompilerOptions {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => {} };
  return {
    ...ts.getParsedCommandLineOfConfigFile(path.join(checkout, 'tsconfig.json'), {}, host)?.options,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    jsx: ts.JsxEmit.Preserve,
    types: [],
    noEmit: true,
  };
}

function recordCalls(
  source: ts.SourceFile,
  checker: ts.TypeChecker,
  pathOf: ReadonlyMap<string, string>,
  result: Truth,
): void {
  const from = pathOf.get(source.fileName)!;
  const edgesTo = (declarations: readonly ts.Declaration[]) =>
    declarations.flatMap((declaration): CallEdge[] => {
      const file = pathOf.get(declaration.getSourceFile().fileName);
      const name = ts.getNameOfDeclaration(declaration)?.getText();
      return file && name && isNamed(declaration) ? [[from, file, name]] : [];
    });

  for (const callee of calledNames(source)) {
    const symbol = original(checker.getSymbolAtLocation(callee), checker);
    const declarations = symbol?.declarations ?? [];
    if (callee.kind === ts.SyntaxKind.SuperKeyword) result.allowed.push(...edgesTo(declarations));
    if (!ts.isMemberName(callee)) continue;

    const bodies = edgesTo(declarations.filter(hasBody));
    result.truth.push(...bodies);
    result.allowed.push(...edgesTo(aliasedBy(declarations, checker)));
    const isExternal =
      declarations.length > 0 && !declarations.some((each) => pathOf.has(each.getSourceFile().fileName));
    if (bodies.length === 0 && !isExternal) {
      result.open.push([from, callee.text], [from, symbol?.name ?? callee.text]);
    }
  }
}

function calledNames(source: ts.SourceFile): ts.Node[] {
  const callees: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) callees.push(node.expression);
    else if (ts.isTaggedTemplateExpression(node)) callees.push(node.tag);
    else if (ts.isJsxOpeningLikeElement(node)) callees.push(node.tagName);
    node.forEachChild(visit);
  };
  visit(source);
  return callees.map(lastName);
}

/** Every declaration reached from these through initialisers that are plain names: `const a = B.c`. */
function aliasedBy(declarations: readonly ts.Declaration[], checker: ts.TypeChecker): ts.Declaration[] {
  const reached = new Set<ts.Declaration>();
  const pending = [...declarations];
  for (const declaration of pending) {
    const next = original(initialiserSymbol(declaration, checker), checker)?.declarations ?? [];
    pending.push(...next.filter((each) => !reached.has(each)));
    for (const each of next) reached.add(each);
  }
  return [...reached];
}

function initialiserSymbol(declaration: ts.Declaration, checker: ts.TypeChecker): ts.Symbol | undefined {
  if (ts.isShorthandPropertyAssignment(declaration)) {
    return checker.getShorthandAssignmentValueSymbol(declaration);
  }
  const { initializer } = declaration as { initializer?: ts.Node };
  const name = initializer && lastName(initializer);
  return name && ts.isMemberName(name) ? checker.getSymbolAtLocation(name) : undefined;
}

function hasBody(node: ts.Declaration): boolean {
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) {
    return ts.isFunctionLike(node.initializer);
  }
  if (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)) return node.body !== undefined;
  return ts.isClassDeclaration(node);
}

function original(symbol: ts.Symbol | undefined, checker: ts.TypeChecker): ts.Symbol | undefined {
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

const lastName = (node: ts.Node): ts.Node => (ts.isPropertyAccessExpression(node) ? node.name : node);
const isNamed = (node: ts.Declaration): boolean => (node as ts.NamedDeclaration).name !== undefined;
