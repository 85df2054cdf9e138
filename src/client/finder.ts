/** The methods that make locators. */
export abstract class Finder {}
