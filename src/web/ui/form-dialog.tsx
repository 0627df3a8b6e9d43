import { useMutation } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useId } from "react";
import { Dialog } from "./dialog.tsx";
import { ErrorText } from "./feedback.tsx";

interface FormDialogProps {
  title: string;
  action: string;
  ready?: boolean;
  /** The dialog closes when this resolves, and shows why when it fails. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, action, ready = true, onSubmit, onClose, children }: FormDialogProps) {
  const submit = useMutation({ mutationFn: onSubmit });
  return (
    <Dialog label={title} onClose={onClose}>
      <h2>{title}</h2>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (ready && !submit.isPending) submit.mutate(undefined, { onSuccess: onClose });
        }}
      >
        <div className="stack">
          {children}
          <ErrorText error={submit.error} />
        </div>
        <footer>
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={!ready}>
            {action}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

type FieldProps<Tag extends "input" | "select"> = Omit<ComponentProps<Tag>, "onChange"> & {
  label: string;
  help?: string;
  onChange: (value: string) => void;
};

interface LabelledProps {
  label: string;
  help: string | undefined;
  children: (control: { id: string; className: string; "aria-describedby"?: string }) => ReactNode;
}

function Labelled({ label, help, children }: LabelledProps) {
  const id = useId();
  return (
    <div className="stack tight">
      <label htmlFor={id}>{label}</label>
      {children({ id, className: "input", "aria-describedby": help && `${id}-help` })}
      {help && (
        <p className="help" id={`${id}-help`}>
          {help}
        </p>
      )}
    </div>
  );
}

export const TextField = ({ label, help, onChange, ...rest }: FieldProps<"input">) => (
  <Labelled label={label} help={help}>
    {(control) => (
      <input {...control} autoComplete="off" {...rest} onChange={({ target }) => onChange(target.value)} />
    )}
  </Labelled>
);

export const SelectField = ({ label, help, onChange, ...rest }: FieldProps<"select">) => (
  <Labelled label={label} help={help}>
    {(control) => <select {...control} {...rest} onChange={({ target }) => onChange(target.value)} />}
  </Labelled>
);
