const planted = new URLSearchParams(location.search).get("bug");

/** Whether the address turns this bug on, as `?bug=double-sell` does. */
export const bug = (name: string): boolean => name === planted;
