import type { Use } from '@seismo/facts/expression';

/** `name` is read by `getName` and written by `setName`; `isOpen` by `isOpen` and `setOpen`. */
export function accessorOf(property: string, use: Use | undefined): string | undefined {
  if (use !== undefined && use !== 'write') return undefined;
  const stem = property.replace(/^is(?=[A-Z])/, '');
  if (use === undefined && stem !== property) return property;
  return `${use ? 'set' : 'get'}${stem.charAt(0).toUpperCase()}${stem.slice(1)}`;
}

export function propertyOf(method: string, use: Use | undefined): string | undefined {
  if (use !== 'call' || !/^(get|set|is)[A-Z]/.test(method)) return undefined;
  return method.replace(/^[gs]et(.)/, (_, initial: string) => initial.toLowerCase());
}
