// The two ways in which reading a file can end early.

/** The file cannot be used, as when it is cut short. That says nothing about the record. */
export class Unusable extends Error {}

/** The export is well formed, but does not hold what was written there. */
export class Altered extends Error {}
