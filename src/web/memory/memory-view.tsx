import "./memory-view.css";
import { TabbedPage } from "../ui/tabbed-page.tsx";
import { Constellation } from "./constellation/constellation.tsx";
import { Facts } from "./facts.tsx";
import { Journal } from "./journal.tsx";
import { Manage } from "./manage.tsx";
import { TidyUps } from "./tidy-ups.tsx";

const SECTIONS = [
  { id: "facts", label: "Facts", Content: Facts },
  { id: "constellation", label: "Constellation", Content: Constellation },
  { id: "journal", label: "Journal", Content: Journal },
  { id: "tidy-ups", label: "Tidy-ups", Content: TidyUps },
  { id: "manage", label: "Manage", Content: Manage },
];

export const MemoryView = () => (
  <TabbedPage
    title="Memory"
    help="What Pip remembers from one chat to the next. It is yours to change or delete."
    className="memory"
    sections={SECTIONS}
  />
);
