import "./field.css";
import { Lock } from "lucide-react";
import { type ReactNode, useId } from "react";
import type { SettingDescription } from "../../protocol/settings.ts";
import { ErrorText } from "../ui/feedback.tsx";

/** Ties a control to its label, help and error. */
export interface ControlProps {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
  disabled: boolean;
}

export function FixedNote({ setting }: { setting: SettingDescription }) {
  if (!setting.fixed_by) return null;
  return (
    <p className="help fixed-note">
      <Lock /> Set by <code>{setting.env}</code> in{" "}
      {setting.fixed_by === ".env" ? "the .env file" : "the environment"}
    </p>
  );
}

interface Props {
  label: string;
  help?: string;
  setting?: SettingDescription;
  error?: Error | null;
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, help, setting, error = null, children }: Props) {
  const id = useId();
  return (
    <div className="field">
      <div>
        <label htmlFor={id}>{label}</label>
        <div id={`${id}-help`}>
          {help && <p className="help">{help}</p>}
          {setting && <FixedNote setting={setting} />}
        </div>
      </div>
      <div className="field-control row">
        {children({
          id,
          "aria-describedby": error ? `${id}-help ${id}-error` : `${id}-help`,
          "aria-invalid": error !== null,
          disabled: Boolean(setting?.fixed_by),
        })}
      </div>
      <ErrorText id={`${id}-error`} error={error} />
    </div>
  );
}
