import type { ReactNode } from "react";
import type { SettingGroup } from "../../protocol/settings.ts";
import { Fold } from "../ui/fold.tsx";
import { SettingField, useShownSettings } from "./setting-field.tsx";

interface Props {
  group: SettingGroup;
  /** Settings that have a place of their own on the page. */
  except?: (string | undefined)[];
  /** More rows, after the basic settings. */
  children?: ReactNode;
}

export function Group({ group, except = [], children }: Props) {
  const settings = useShownSettings().filter(
    (setting) => setting.group === group && !except.includes(setting.key),
  );
  const fields = (level: string) =>
    settings
      .filter((setting) => setting.level === level)
      .map((setting) => <SettingField key={setting.key} setting={setting} />);
  const advanced = fields("advanced");
  return (
    <>
      <div className="card">
        {fields("basic")}
        {children}
      </div>
      {advanced.length > 0 && (
        <Fold title="Advanced">
          <div className="card">{advanced}</div>
        </Fold>
      )}
    </>
  );
}
