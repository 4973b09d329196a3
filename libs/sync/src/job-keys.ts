export const sourceJob = (id: string): string => `source:${id}`;
export const connectionJob = (id: string): string => `connection:${id}`;
