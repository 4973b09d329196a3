import type { GraphNode, NodeRef } from './schema';
import type { Statement } from './statements';

export interface Difference {
  created: GraphNode[];
  /** Their properties and the edges that start at them are replaced. */
  changed: GraphNode[];
  removed: NodeRef[];
}

/** What differs between the two graph engines. Statements are in Neo4j's dialect. */
export abstract class GraphStore {
  /** The statements that create whatever the schema needs and the store lacks. */
  abstract layout(): Statement[];
  abstract define(layout: Statement[]): Promise<void>;
  /** Whether the store has ever been laid out. */
  abstract isLaidOut(): Promise<boolean>;

  abstract read<Row>(statement: Statement): Promise<Row[]>;
  /** One transaction. Returns all the statements' rows. */
  abstract write<Row>(statements: Statement[]): Promise<Row[]>;

  /** Writes a build that no head points at yet, in as many transactions as suit the engine. */
  abstract load(scope: string, nodes: readonly GraphNode[]): Promise<void>;
  /** Applies a difference and `alongside` in one transaction. `beforeCommit` runs once they are all but committed. */
  abstract change(
    scope: string,
    difference: Difference,
    alongside: Statement,
    beforeCommit: () => Promise<void>,
  ): Promise<void>;
  abstract drop(scope: string): Promise<void>;

  abstract close(): Promise<void>;
}
