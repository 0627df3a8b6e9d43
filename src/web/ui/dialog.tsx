import "./dialog.css";
import { type ReactNode, useLayoutEffect, useRef } from "react";

interface DialogProps {
  label: string;
  className?: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps focus, and gives it back on closing. */
export function Dialog({ label, className = "dialog", onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={className}
      aria-label={label}
      closedby="any"
      // React passes a nested dialog's events up to this one.
      onCancel={(event) => event.target === event.currentTarget && onClose()}
    >
      {children}
    </dialog>
  );
}

interface ConfirmProps {
  title: string;
  action: string;
  onConfirm: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function Confirm({ title, action, onConfirm, onClose, children }: ConfirmProps) {
  function confirm() {
    onClose();
    onConfirm();
  }
  return (
    <Dialog label={title} onClose={onClose}>
      <h2>{title}</h2>
      <p>{children}</p>
      <footer>
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" className="button danger" onClick={confirm}>
          {action}
        </button>
      </footer>
    </Dialog>
  );
}
