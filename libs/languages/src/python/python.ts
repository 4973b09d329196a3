import type { SyntaxLanguage } from '../syntax/syntax-language';
import { django } from './frameworks/django';
import { fastApi } from './frameworks/fastapi';
import { flask } from './frameworks/flask';
import { isPythonManifest, pythonLayout } from './layout';
import { PYTHON_LIBRARY } from './library';
import { extractModule } from './statements';

export const python: SyntaxLanguage = {
  id: 'python',
  extensions: ['.py', '.pyi'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-python.wasm',
  isManifest: isPythonManifest,
  layout: pythonLayout,
  rules: { hoistsLocals: true, typesAreValues: true, callOperator: '__call__', nullType: 'None' },
  library: PYTHON_LIBRARY,
  extract: extractModule,
  frameworks: [flask, fastApi, django],
};
