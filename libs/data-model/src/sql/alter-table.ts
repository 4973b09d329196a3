import { aroundBrackets, splitClauses, topLevel } from '../clauses';
import type { ColumnPlace, TableChange } from '../migration';
import type { AlterOperation } from './ast';
import { defaultOf, NAME, readColumn, readElement, typeOf } from './elements';
import type { SqlParser } from './parser';

/** Actions on storage, ownership and checking, which leave the model as it is. */
const NO_EFFECT = new RegExp(
  String.raw`^(?:owner\s|(?:en|dis)able\s|(?:no\s+)?force\b|validate\s|replica\s|cluster\s|(?:at|de)tach\s|(?:no\s+)?inherit\s|convert\s|order\s+by|` +
    String.raw`(?:engine|row_format|algorithm|lock|auto_increment|comment|default|character|charset|collate)\b|(?:re)?set\s(?!\s*schema)|(?:re)?set\(|` +
    String.raw`(?:add|drop)\s+(?:partition|check)\b|(?:no)?check\s+constraint|alter\s+(?:constraint|index)\s|` +
    String.raw`alter\s+(?:column\s+)?\S+\s+(?:add\s+generated|set\s+(?:statistics|storage|compression|generated)|drop\s+(?:identity|expression)|restart))`,
  'i',
);

/** Spellings that the parser lacks, as ones that it knows. */
const RESPELLINGS: [RegExp, string][] = [
  [/^drop\s+(?:key|index)\s+(?:if\s+exists\s+)?/i, 'DROP INDEX '],
  [/^drop\s+foreign\s+key\s+if\s+exists\s/i, 'DROP FOREIGN KEY '],
  [/^rename\s+(?:key|index)\s/i, 'RENAME CONSTRAINT '],
  [/^rename\s+(\S+)$/i, 'RENAME TO $1'],
];

const ADD = /^(?:with\s+(?:no)?check\s+)?add\b\s*(?:column\b\s*)?(?:if\s+not\s+exists\s+)?/i;
const REDEFINE = new RegExp(
  String.raw`^(?:modify\s+(?:column\s+)?(?:if\s+exists\s+)?|(change\s+(?:column\s+)?(?:if\s+exists\s+)?)(${NAME})\s+)`,
  'i',
);
const unquoted = (name: string): string => name.replace(/^["`[]|["`\]]$/g, '');

/** One of the comma-separated actions of ALTER TABLE. */
export function readAlteration(text: string, line: number, parser: SqlParser): TableChange[] {
  if (NO_EFFECT.test(text)) return [];
  const schema = /^set\s+schema\s+(\S+)/i.exec(text)?.[1];
  if (schema) return [{ kind: 'rename', to: { schema: unquoted(schema) } }];

  const added = ADD.exec(text)?.[0];
  if (added) {
    const rest = text
      .slice(added.length)
      .replace(/^((?:unique\s+)?(?:index|key)\s+)if\s+not\s+exists\s/i, '$1');
    const elements = rest.startsWith('(')
      ? splitClauses(aroundBrackets(rest)?.inside ?? '').map((each) => each.text)
      : [rest];
    return elements
      .flatMap((element) => readElement(element, line, parser))
      .map((change) => (change.kind === 'addColumn' ? { ...change, ...placeOf(text) } : change));
  }

  const [head, keywords = '', oldName] = REDEFINE.exec(topLevel(text)) ?? [];
  if (head) {
    const { column, constraints } = readColumn(text.slice(head.length), line, parser);
    const name = oldName
      ? unquoted(text.slice(keywords.length, keywords.length + oldName.length))
      : column.name;
    const { type, enumValues, nullable } = column;
    const set = { name: column.name, type, enumValues, nullable, default: column.default ?? null };
    return [{ kind: 'alterColumn', name, set, ...placeOf(text) }, ...constraints];
  }

  const known = RESPELLINGS.reduce((sql, [from, to]) => sql.replace(from, to), text);
  const operations = parser.parse(`ALTER TABLE t ${known}`).AlterTable?.operations ?? [];
  return operations.flatMap((operation) => readOperation(operation, text, parser));
}

function placeOf(text: string): ColumnPlace {
  const match = /\s(?:first|after\s+(\S+))$/i.exec(topLevel(text));
  return match ? { after: match[1] ? unquoted(text.slice(-match[1].length)) : null } : {};
}

function readOperation(operation: AlterOperation, text: string, parser: SqlParser): TableChange[] {
  const {
    DropColumn,
    RenameColumn,
    AlterColumn,
    DropConstraint,
    DropForeignKey,
    DropIndex,
    RenameConstraint,
    RenameTable,
  } = operation;
  if (DropColumn)
    return DropColumn.column_names.map((each) => ({ kind: 'dropColumn', name: parser.name(each) }));
  if (RenameColumn) {
    const set = { name: parser.name(RenameColumn.new_column_name) };
    return [{ kind: 'alterColumn', name: parser.name(RenameColumn.old_column_name), set }];
  }
  if (AlterColumn)
    return [
      {
        kind: 'alterColumn',
        name: parser.name(AlterColumn.column_name),
        set: alteredFields(AlterColumn.op, text),
      },
    ];
  if (DropConstraint) return [{ kind: 'dropConstraint', name: parser.name(DropConstraint.name) }];
  if (DropForeignKey)
    return [{ kind: 'dropConstraint', name: parser.name(DropForeignKey.name), only: 'relation' }];
  if (DropIndex) return [{ kind: 'dropConstraint', name: parser.name(DropIndex.name), only: 'index' }];
  if (operation.DropPrimaryKey) return [{ kind: 'primaryKey', columns: [] }];
  if (RenameConstraint) {
    return [
      {
        kind: 'renameConstraint',
        name: parser.name(RenameConstraint.old_name),
        to: parser.name(RenameConstraint.new_name),
      },
    ];
  }
  const to = RenameTable?.table_name.To ?? RenameTable?.table_name.As;
  return to ? [{ kind: 'rename', to: parser.table(to) }] : [];
}

type AlteredFields = Extract<TableChange, { kind: 'alterColumn' }>['set'];

function alteredFields(op: NonNullable<AlterOperation['AlterColumn']>['op'], text: string): AlteredFields {
  const written = (pattern: RegExp): string =>
    text.slice(...(pattern.exec(topLevel(text))?.indices?.[1] ?? [0, 0]));
  if (op === 'SetNotNull' || op === 'DropNotNull') return { nullable: op === 'DropNotNull' };
  if (op === 'DropDefault') return { default: null };
  if (typeof op === 'string') return {};
  if (op.SetDefault) return { default: defaultOf(written(/\sset\s+default\b(.+)/dis)) ?? null };
  return op.SetDataType
    ? typeOf(
        written(/^alter\s+(?:column\s+)?\S+\s+(?:set\s+data\s+)?type\s(.+?)(?:\s(?:using|collate)\b|$)/dis),
      )
    : {};
}
