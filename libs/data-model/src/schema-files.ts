/** Whether a file that is not code is read for the data model. */
export const isSchemaFile = (path: string): boolean => /\.(sql|prisma)$/i.test(path);
