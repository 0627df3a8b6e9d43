import { useQuery } from "@tanstack/react-query";
import type { SettingDescription, SettingValue } from "../../protocol/settings.ts";
import { settingsQuery } from "../api/queries.ts";
import { useSaveSettings } from "../api/settings.ts";
import { SecretControl, SliderControl, TextControl } from "./controls.tsx";
import { type ControlProps, Field } from "./field.tsx";

/** One setting, drawn from its description and saved as soon as it is changed. */
export function SettingField({ setting }: { setting: SettingDescription }) {
  const saving = useSaveSettings();
  const { key, control } = setting;
  const value = saving.isPending ? saving.variables[key] : setting.value;
  const save = (next: SettingValue) =>
    saving.mutateAsync({ [key]: next }).then(
      () => true,
      () => false,
    );

  function draw(field: ControlProps) {
    const props = { setting, field, save };
    switch (control.kind) {
      case "toggle":
        return (
          <input
            {...field}
            className="switch"
            type="checkbox"
            role="switch"
            aria-checked={value === true}
            checked={value === true}
            onChange={(event) => save(event.target.checked)}
          />
        );
      case "choice":
        return (
          <select
            {...field}
            className="input"
            value={String(value)}
            onChange={(event) => save(event.target.value)}
          >
            {control.options.map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </select>
        );
      case "number":
        return control.slider ? <SliderControl {...props} range={control} /> : <TextControl {...props} />;
      case "text":
        return <TextControl {...props} />;
      case "secret":
        return <SecretControl {...props} />;
    }
  }

  const optionHelp =
    control.kind === "choice" && control.options.find((option) => option.value === value)?.help;
  return (
    <Field
      label={setting.label}
      help={optionHelp ? `${setting.help}\n${optionHelp}` : setting.help}
      setting={setting}
      error={saving.error}
    >
      {draw}
    </Field>
  );
}

/** The settings that matter with the choices made so far. */
export function useShownSettings(): SettingDescription[] {
  const settings = useQuery(settingsQuery).data?.settings ?? [];
  return settings.filter(
    ({ level, shown_when: when }) =>
      level !== "internal" &&
      (!when || settings.some(({ key, value }) => key === when.key && when.values.includes(value))),
  );
}

export function SettingFields({ keys }: { keys: string[] }) {
  const shown = useShownSettings();
  return keys
    .flatMap((key) => shown.filter((setting) => setting.key === key))
    .map((setting) => <SettingField key={setting.key} setting={setting} />);
}
