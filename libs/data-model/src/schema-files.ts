/** Whether a file that is not code is read for the data model. */
export const isSchemaFile = (path: string): boolean => /\.(sql|prisma)$/i.test(path);

/** Configuration that decides the names of tables and columns. It is read, but is no file of the graph. */
export const isModelSettings = (path: string): boolean =>
  /(^|\/)(application[\w-]*\.(properties|ya?ml)|persistence\.xml|requirements\.txt|Directory\.Build\.props)$/.test(
    path,
  );

/** Starts each of an index's warnings that is about the data model. */
export const WARNING_PREFIX = 'Data model';
