// What the browser keeps across reloads of the page. It may refuse to, which costs only comfort.

/** @param {string} key */
export function recallStored(key) {
  try {
    return localStorage.getItem(`foleyd.${key}`);
  } catch {
    return null;
  }
}

/** Returns the text. @param {string} key @param {string} text */
export function store(key, text) {
  try {
    localStorage.setItem(`foleyd.${key}`, text);
  } catch {
    // The text then lasts as long as the page.
  }
  return text;
}
