import { useMutation } from "@tanstack/react-query";
import { type ChangeEvent, type KeyboardEvent, useState } from "react";
import type { SettingControl, SettingDescription, SettingValue } from "../../protocol/settings.ts";
import { path, request } from "../api/http.ts";
import { refresh } from "../api/queries.ts";
import { notifyError } from "../conversation/notices.ts";
import { Slider } from "../ui/slider.tsx";
import type { ControlProps } from "./field.tsx";

type NumberControl = Extract<SettingControl, { kind: "number" }>;

interface Props {
  setting: SettingDescription;
  field: ControlProps;
  /** Resolves to whether the server took the value. */
  save: (value: SettingValue) => Promise<boolean>;
}

/** Holds an edit until it is saved. A refused one stays in the box, to be put right. */
function useEdit(stored: string, save: Props["save"]) {
  const [edit, setEdit] = useState<string>();
  async function commit() {
    if (edit === undefined) return;
    if (await save(edit)) setEdit((latest) => (latest === edit ? undefined : latest));
  }
  return {
    commit,
    value: edit ?? stored,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => setEdit(event.target.value),
  };
}

const onEnter = (commit: () => void) => (event: KeyboardEvent) => {
  if (event.key === "Enter" && !event.nativeEvent.isComposing) commit();
};

export function TextControl({ setting: { control, value, default: fallback }, field, save }: Props) {
  const { commit, ...edit } = useEdit(String(value), save);
  const shared = { ...field, ...edit, className: "input", onBlur: commit };
  if (control.kind === "number")
    return (
      <input
        {...shared}
        type="number"
        min={control.min}
        max={control.max}
        step={control.step}
        onKeyDown={onEnter(commit)}
      />
    );
  if (control.kind !== "text") return null;
  if (control.multiline) return <textarea {...shared} placeholder={control.placeholder} />;
  return (
    <input
      {...shared}
      placeholder={control.placeholder}
      spellCheck={false}
      // Typing replaces a default such as "You", and does not run on from it.
      onFocus={({ target }) => value === fallback && target.select()}
      onKeyDown={onEnter(commit)}
    />
  );
}

export function SecretControl({ setting, field, save }: Props) {
  // An emptied box is not a request to erase the stored key.
  const { commit, ...edit } = useEdit("", async (key) => key === "" || save(key));
  const remove = useMutation({
    mutationFn: () => request("DELETE", path`/api/config/key/${setting.key}`),
    onSuccess: () => refresh("settings"),
    onError: notifyError,
  });
  return (
    <>
      <input
        {...field}
        {...edit}
        className="input"
        type="password"
        autoComplete="off"
        placeholder={setting.value ? "Saved" : "Not set"}
        onBlur={commit}
        onKeyDown={onEnter(commit)}
      />
      {setting.value && !field.disabled && (
        <button
          type="button"
          className="button"
          aria-label={`Remove ${setting.label}`}
          onClick={() => remove.mutate()}
        >
          Remove
        </button>
      )}
    </>
  );
}

const UNITS: Record<NonNullable<NumberControl["slider"]>, (value: number) => string> = {
  percent: (value) => `${Math.round(value * 100)}%`,
  times: (value) => `${value}×`,
  ms: (value) => `${value} ms`,
  seconds: (value) => `${value} s`,
};

export function SliderControl({ setting, field, save, range }: Props & { range: NumberControl }) {
  const { commit, value, onChange } = useEdit(String(setting.value), save);
  const { min, max, step, slider = "times" } = range;
  const shown = UNITS[slider](Number(value));
  return (
    <>
      <Slider
        {...field}
        {...{ min, max, step, onChange }}
        value={Number(value)}
        aria-valuetext={shown}
        onPointerUp={commit}
        onKeyUp={commit}
        onBlur={commit}
      />
      <output aria-hidden="true">{shown}</output>
    </>
  );
}
