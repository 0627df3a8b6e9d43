/** The declared defaults with some values changed, as an area sees them. */
export function fakeSettings(declared, values = {}) {
  const listeners = [];
  const defaults = Object.fromEntries(
    Object.entries(declared).map(([key, setting]) => [key, setting.default]),
  );
  return {
    current: { ...defaults, ...values },
    async update(patch) {
      this.current = { ...this.current, ...patch };
      for (const listener of listeners) listener(Object.keys(patch));
    },
    onChange: (listener) => void listeners.push(listener),
  };
}
