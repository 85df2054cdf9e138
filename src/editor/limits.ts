export const EDITOR_LIMITS = {
  /** Children listed when an object is opened, and added by each "Show more". */
  childrenPerPage: 100,
  childrenListed: 2000,
  /** Objects that can be open at once in the hierarchy, and in the inspector. */
  openObjects: 200,
  captures: 50,
  consoleRows: 500,
  /** Characters shown of one command's result. */
  resultLength: 20_000,
  historyLines: 100,
};
