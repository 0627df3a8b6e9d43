import { type DeviceKind, deviceToUse, useDeviceChoice, useDevices } from "../audio/devices.ts";
import { Field } from "./field.tsx";

const LABELS = { audioinput: "Microphone", audiooutput: "Speaker" };

export function DeviceField({ kind }: { kind: DeviceKind }) {
  const present = useDevices((devices) => devices[kind]);
  const chosen = useDeviceChoice((choice) => choice[kind]);
  const inUse = deviceToUse(kind);
  const unplugged = chosen && !inUse ? chosen : undefined;
  const devices = unplugged ? [...present, unplugged] : present;

  function help() {
    if (present.length === 0) return "Devices are listed once you have allowed the microphone.";
    return unplugged && "Not plugged in. The system default is used until it is back.";
  }

  return (
    <Field label={LABELS[kind]} help={help()}>
      {(field) => (
        <select
          {...field}
          className="input"
          value={unplugged?.id ?? inUse}
          onChange={({ target }) =>
            useDeviceChoice.setState({ [kind]: devices.find(({ id }) => id === target.value) ?? null })
          }
        >
          <option value="">System default</option>
          {devices.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
