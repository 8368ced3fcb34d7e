// What the browser remembers. Storage can be switched off, so every use of it may fail.

/** @type {(area: "localStorage" | "sessionStorage", key: string) => string | null} */
export const recall = (area, key) => {
  try {
    return window[area].getItem(`qipan.${key}`);
  } catch {
    return null;
  }
};

/** @type {(area: "localStorage" | "sessionStorage", key: string, value: string) => void} */
export const remember = (area, key, value) => {
  try {
    window[area].setItem(`qipan.${key}`, value);
  } catch {
    // The choice then lasts as long as the page.
  }
};

export const prefs = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  pieces: "characters",
  notation: "byLanguage",
  sounds: "on",
  music: "off",
  level: "4",
  engine: "on",
  reference: "book",
};

for (const key of /** @type {(keyof typeof prefs)[]} */ (Object.keys(prefs))) {
  prefs[key] = recall("localStorage", key) ?? prefs[key];
}

/** @type {(key: keyof typeof prefs, value: string) => void} */
export const setPref = (key, value) => {
  prefs[key] = value;
  remember("localStorage", key, value);
};
