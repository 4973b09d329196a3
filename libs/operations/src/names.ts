import * as z from 'zod';

/** A list of paths or symbols: an array, or one text with commas. */
export const NAMES = z.union([z.array(z.string().max(2000)).max(1000), z.string().max(100_000)]).optional();

export type Names = z.infer<typeof NAMES>;

export const listed = (names: Names): string[] => [
  ...new Set(
    (typeof names === 'string' ? names.split(',') : (names ?? [])).map((name) => name.trim()).filter(Boolean),
  ),
];
