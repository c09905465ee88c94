// A browser that blocks cookies throws at the mere mention of its storage. Then what is kept lasts as long as the page.
function storage(name) {
  try {
    return window[name];
  } catch {
    const methods = {
      getItem(key) {
        return this[key] ?? null;
      },
      setItem(key, value) {
        this[key] = value;
      },
      removeItem(key) {
        delete this[key];
      },
    };
    return Object.create(methods);
  }
}

export const [forAllTabs, forThisTab] = ["localStorage", "sessionStorage"].map(storage);
