/** `${NAME}` and `${NAME:-default}`, which the loader replaces in every text value. */
export const BRACED_VARIABLE = /\$\{([A-Za-z_]\w*)(:-[^}]*)?\}/g;

const VARIABLE = /\$env\.[A-Za-z_]|\$\{[A-Za-z_]\w*(?:\}|:-)/;

/** Whether the environment decides part of this text. */
export const readsEnvironment = (text: string): boolean => VARIABLE.test(text);
