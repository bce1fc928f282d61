//! The reference page of events and options: the SDK's, and those in each plugin's manifest.

use super::{print_table_head, print_table_row};
use sortie_files::report;
use sortie_host::loader::Library;
use sortie_sdk::{
    events::{self, Declaration, FieldDeclaration, Scope},
    options,
    read::Read,
};

/// The part of the page for the events of one scope.
struct Section {
    scope: Scope,
    title: &'static str,
    introduction: &'static str,
}

const SECTIONS: [Section; 5] = [
    Section {
        scope: Scope::Simulation,
        title: "Simulation events",
        introduction: "They are raised with `world.emit`. Listeners, scripts, presentation and the trace hear them.",
    },
    Section {
        scope: Scope::Presentation,
        title: "Presentation events",
        introduction: "They are raised with `view.announce`, as a rule. Only presentation and the trace hear them then.",
    },
    Section {
        scope: Scope::Front,
        title: "The front's inputs",
        introduction: "The host gives them to the menus, to say what the player has done since the last frame.",
    },
    Section {
        scope: Scope::Request,
        title: "Requests",
        introduction: "They are given to `Shell::go`, to leave a mission. Their fields become the next one's options.",
    },
    Section {
        scope: Scope::Job,
        title: "Jobs",
        introduction: "They are given to `Workbench::start`, or come back as results of those that were.",
    },
];

/// A declaration, and who makes it.
struct Declared<'a, T> {
    declaration: T,
    /// The plugin's id, or none for the SDK.
    plugin: Option<&'a str>,
}

impl<'a, T> Declared<'a, T> {
    fn by_the_sdk(declaration: T) -> Self {
        Self { declaration, plugin: None }
    }

    /// A declaration's help, which names the plugin if it is one's.
    fn help(&self, help: &str) -> String {
        match self.plugin {
            Some(plugin) => format!("{help} The plugin `{plugin}` declares it."),
            None => help.into(),
        }
    }
}

pub fn print(libraries: &[Library]) {
    let mut all_events: Vec<_> = events::shipped().into_iter().map(Declared::by_the_sdk).collect();
    let mut all_options: Vec<_> = options::shipped().into_iter().map(Declared::by_the_sdk).collect();
    for manifest in libraries.iter().filter_map(Library::manifest) {
        let plugin = Some(&*manifest.id);
        for value in manifest.extras.get("events").items() {
            all_events.push(Declared { declaration: Declaration::from_value(value), plugin });
        }
        for value in manifest.extras.get("options").items() {
            all_options.push(Declared { declaration: FieldDeclaration::from_value(value), plugin });
        }
    }
    all_events.sort_by_key(|event| event.declaration.name.to_string());
    all_options.sort_by_key(|option| option.declaration.name.to_string());

    for section in SECTIONS {
        report::print(format_args!("\n## {}\n\n{}", section.title, section.introduction));
        for event in all_events.iter().filter(|event| event.declaration.scope == section.scope) {
            print_event(event);
        }
    }
    report::print("\n## Options\n\nThey say how the game was started and is being run. `host.get` reads one.\n");
    print_table_head(&["Option", "Type", "Meaning"]);
    for option in &all_options {
        print_field(&option.declaration, &option.help(&option.declaration.help));
    }
}

fn print_event(event: &Declared<Declaration>) {
    let Declaration { name, help, fields, .. } = &event.declaration;
    report::print(format_args!("\n### `{name}`\n\n{}", event.help(help)));
    if fields.is_empty() {
        return;
    }
    report::print("");
    print_table_head(&["Field", "Type", "Meaning"]);
    for field in fields {
        print_field(field, &field.help);
    }
}

fn print_field(field: &FieldDeclaration, help: &str) {
    let mut kind = field.kind.value().text().unwrap_or_default().to_owned();
    if field.is_optional {
        kind += ", optional";
    }
    print_table_row(&[&format!("`{}`", field.name), &kind, help]);
}
