import type { Database, Migration, Statement } from "../../core/database.ts";
import { Fault } from "../../core/fault.ts";
import type { SettingSet, Settings, ValuesOf } from "../../core/settings.ts";
import type { Config, SettingsPage, SettingValue } from "../../protocol/settings.ts";
import { envNames } from "./declared.ts";
import type { Overrides } from "./overrides.ts";

export const settingsMigration: Migration = {
  id: 1,
  name: "settings",
  sql: "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
};

export interface SettingsStore<Set extends SettingSet> extends Settings<Set> {
  /** Takes values from outside, under their keys or their environment names. Returns the names that it does not know. */
  apply(patch: Config): Promise<string[]>;
  config(): Config;
  page(): SettingsPage;
}

export async function openSettings<Set extends SettingSet>(
  declared: Set,
  database: Database,
  { fixed, notices }: Overrides,
): Promise<SettingsStore<Set>> {
  const entries = Object.entries(declared);
  const names = new Map(
    entries.flatMap(([key, setting]) =>
      [key, ...envNames(key, setting)].map((name) => [name.toLowerCase(), { key, setting }]),
    ),
  );
  const rows = await database.all<{ key: string; value: string }>("SELECT key, value FROM settings");
  const stored = new Map(rows.map(({ key, value }) => [key, JSON.parse(value)]));
  const listeners: ((keys: string[]) => void)[] = [];
  let values: Record<string, SettingValue> = Object.fromEntries(
    entries.map(([key, { schema, default: fallback }]) => [
      key,
      fixed.get(key)?.value ?? schema.safeParse(stored.get(key)).data ?? fallback,
    ]),
  );

  /** All of it or none: every value is checked before any is stored. */
  async function store(patch: Config): Promise<string[]> {
    const changes: Record<string, SettingValue> = {};
    const unknown: string[] = [];
    for (const [name, raw] of Object.entries(patch)) {
      const known = names.get(name.toLowerCase());
      if (!known && !names.has(name.replace(/_set$/, ""))) unknown.push(name);
      if (!known || raw === null) continue;
      const { key, setting } = known;
      const parsed = setting.schema.safeParse(raw);
      if (!parsed.success)
        throw new Fault(
          "input",
          "bad_setting",
          `${setting.label} (${name}) is not valid: ${parsed.error.issues[0]?.message}.`,
        );
      if (parsed.data === values[key]) continue;
      const override = fixed.get(key);
      if (override) {
        const where = override.by === ".env" ? "the data folder's .env" : "the environment";
        throw new Fault(
          "conflict",
          "fixed_setting",
          `${setting.label} is fixed by ${override.name} in ${where}. Remove it there to change it here.`,
        );
      }
      changes[key] = parsed.data;
    }
    const keys = Object.keys(changes);
    if (keys.length === 0) return unknown;
    await database.transaction(
      keys.map(
        (key): Statement => [
          "INSERT OR REPLACE INTO settings VALUES (?, ?)",
          key,
          JSON.stringify(changes[key]),
        ],
      ),
    );
    values = { ...values, ...changes };
    for (const listener of listeners) listener(keys);
    return unknown;
  }

  // One at a time: a change back to the present value must not be dropped while another is being stored.
  let latest: Promise<unknown> = Promise.resolve();
  function apply(patch: Config): Promise<string[]> {
    const applied = latest.then(() => store(patch));
    latest = applied.catch(() => {});
    return applied;
  }

  const isSecret = (key: string) => declared[key]?.control.kind === "secret";

  return {
    get current() {
      return values as ValuesOf<Set>;
    },
    apply,
    update: async (patch) => void (await apply(patch as Config)),
    onChange: (listener) => void listeners.push(listener),

    config() {
      // Lykompanion's clients know the main model by this name.
      const config: Config = { ...values, openrouter_model: values.llm_model ?? "" };
      for (const key of Object.keys(values).filter(isSecret)) {
        Object.assign(config, { [key]: null, [`${key}_set`]: values[key] !== "" });
      }
      return config;
    },

    page: () => ({
      notices,
      settings: entries.map(([key, setting]) => ({
        key,
        env: envNames(key, setting)[0] ?? "",
        group: setting.group,
        label: setting.label,
        help: setting.help,
        control: setting.control,
        default: setting.default,
        value: isSecret(key) ? values[key] !== "" : (values[key] ?? setting.default),
        fixed_by: fixed.get(key)?.by ?? null,
        shown_when: setting.shownWhen,
        level: setting.level ?? "basic",
      })),
    }),
  };
}
