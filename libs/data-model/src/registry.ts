import type { ModelPlugin } from './plugin';

// prettier-ignore
export const MODEL_PLUGINS: readonly ModelPlugin[] = [
];
