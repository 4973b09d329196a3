/** Syntax trees are walked recursively, and a large repository's facts outgrow the default heap. */
export const THREAD_LIMITS = {
  stackSizeMb: 16,
  maxYoungGenerationSizeMb: 64,
  maxOldGenerationSizeMb: 16_384,
};
