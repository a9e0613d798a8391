//! Opening, saving and exporting, and every question that keeps work from being lost.

mod audio;
mod autosave;
mod export;
mod home;
mod load;
mod picker;
mod prompts;
mod save;
mod sheet;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use bachi_chart::file::{self, Audio};
use bachi_chart::tja::Encoding;
use bachi_chart::{AssistantSettings, Document};
use egui::ViewportCommand;

use self::autosave::{Autosave, Leftover};
use self::export::ExportDialog;
use self::home::{Home, OnDisk};
use self::load::Loaded;
pub use self::picker::typed_path;
use self::picker::{Picker, Purpose};
use self::prompts::Prompt;
use super::{Command, Editor, Feature, Job, Launch};
use crate::text::name_of;

pub struct Files {
    /// The file that the open chart came from or was last saved to.
    home: Option<Home>,
    saved_assistant: AssistantSettings,
    /// The `WAVE` header that the audio was last looked for under.
    wave: Option<String>,
    /// The demo song, while it is being made.
    loading: Option<Job<Loaded>>,
    drawing: Option<Job<PathBuf>>,
    /// Shown one at a time, from the front.
    prompts: VecDeque<Prompt>,
    autosave: Autosave,
    title: String,
    quitting: bool,
}

/// Something that closes the open chart.
enum Intent {
    New,
    Open(PathBuf, Option<Encoding>),
    Demo,
    Recover(Leftover),
    Quit,
}

impl Files {
    pub fn new(editor: &mut Editor, launch: Launch) -> Self {
        let leftovers = Leftover::find(&editor.folder);
        let mut files = Self {
            home: None,
            saved_assistant: AssistantSettings::default(),
            wave: None,
            loading: None,
            drawing: None,
            prompts: leftovers.into_iter().map(Prompt::Recover).collect(),
            autosave: Autosave::start(&editor.folder),
            title: String::new(),
            quitting: false,
        };
        match launch {
            Launch::Empty => {}
            Launch::Demo => files.pursue(Intent::Demo, editor),
            Launch::File(path) => files.pursue(Intent::Open(path, None), editor),
        }
        files
    }

    /// What cannot wait for a frame, since a hidden window draws none.
    pub fn guard_work(&mut self, editor: &mut Editor) {
        if editor.ctx.input(|input| input.viewport().close_requested()) && !self.quitting {
            self.request(Intent::Quit, editor);
            if !self.quitting {
                editor.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                editor.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                editor.ctx.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
        self.keep_copy(editor);
    }

    fn keep_copy(&mut self, editor: &mut Editor) {
        let unsaved = !self.quitting && self.has_unsaved_work(editor);
        self.autosave.update(unsaved, self.home.as_ref(), editor);
    }

    /// Whether closing the chart would lose something.
    fn has_unsaved_work(&self, editor: &Editor) -> bool {
        let in_project = self.home.as_ref().is_some_and(|home| file::is_project(&home.path));
        let beyond_chart = match in_project {
            true => editor.document().assistant != self.saved_assistant,
            false => editor.chart().needs_project_file(),
        };
        editor.is_open() && (editor.document().is_dirty() || beyond_chart)
    }

    /// Pursues `intent`, after asking if that would lose work.
    fn request(&mut self, intent: Intent, editor: &mut Editor) {
        if self.has_unsaved_work(editor) {
            self.prompts.retain(|prompt| !matches!(prompt, Prompt::Unsaved(_)));
            self.prompts.push_front(Prompt::Unsaved(intent));
        } else {
            self.pursue(intent, editor);
        }
    }

    fn pursue(&mut self, intent: Intent, editor: &mut Editor) {
        let (ctx, folder) = (&editor.ctx, editor.folder.clone());
        match intent {
            Intent::New => self.show(Loaded::blank(), editor),
            Intent::Open(path, encoding) => match Loaded::file(&path, encoding) {
                Ok(loaded) => self.show(loaded, editor),
                Err(error) => editor.notices.error(error),
            },
            Intent::Demo => {
                self.loading =
                    Some(Job::spawn(ctx, "Making the demo song", move |_| Loaded::demo(&folder)))
            }
            Intent::Recover(leftover) => match Loaded::recovered(&leftover) {
                Ok(loaded) => {
                    self.autosave.update(false, None, editor);
                    self.autosave = Autosave::resume(leftover);
                    self.show(loaded, editor);
                }
                Err(error) => editor.notices.error(error),
            },
            Intent::Quit => {
                self.quitting = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn show(&mut self, loaded: Loaded, editor: &mut Editor) {
        self.prompts.retain(|prompt| matches!(prompt, Prompt::Recover(_)));
        let mut document = Document::new(loaded.project.chart);
        document.assistant = loaded.project.assistant.clone();
        if loaded.unsaved {
            document.mark_unsaved();
        }
        self.wave = document.chart().wave().map(str::to_owned);
        match &loaded.audio {
            Audio::Found(audio) => editor.open(document, Some(audio)),
            audio => {
                editor.open(document, None);
                if loaded.home.is_some() {
                    self.prompts.push_back(Prompt::LocateAudio(audio.clone()));
                }
            }
        }
        self.saved_assistant = loaded.project.assistant;

        editor.doubts = loaded.doubts;
        self.home = loaded.home;
        if let Some(path) = loaded.recent {
            editor.settings.remember(&path);
        }
        loaded.then.into_iter().for_each(|command| editor.send(command));
    }

    /// Opens a file that the user pointed at. Audio goes to the open chart if that has none.
    fn open(&mut self, path: PathBuf, editor: &mut Editor) {
        let silent = editor.audio.path().is_none() || editor.audio.failure().is_some();
        if editor.is_open() && silent && !file::is_chart(&path) {
            self.prompts.retain(|prompt| !matches!(prompt, Prompt::LocateAudio(_)));
            self.use_audio(&path, editor);
        } else {
            self.request(Intent::Open(path, None), editor);
        }
    }

    /// The chart's file, or until it has one, the song's.
    fn location<'a>(&'a self, editor: &'a Editor) -> Option<&'a Path> {
        self.home.as_ref().map(|home| home.path.as_path()).or(editor.audio.path())
    }

    fn name(&self, editor: &Editor) -> String {
        match (&self.home, editor.chart().title()) {
            (Some(home), _) => name_of(&home.path),
            (None, "") => load::UNTITLED.to_owned(),
            (None, title) => title.to_owned(),
        }
    }

    fn pick(&mut self, purpose: Purpose, editor: &Editor) {
        let near = self.location(editor).or(editor.settings.recent.first().map(PathBuf::as_path));
        self.prompts.push_front(Prompt::Pick(Picker::new(purpose, near, editor)));
    }

    fn watch_disk(&mut self, editor: &mut Editor) {
        let Some(home) = self.home.as_mut().filter(|_| self.prompts.is_empty()) else {
            return;
        };
        match home.poll(&editor.ctx) {
            OnDisk::Same => {}
            OnDisk::Changed => self.prompts.push_back(Prompt::ChangedOnDisk { saving: false }),
            OnDisk::Gone => {
                editor.notices.warning(format_args!(
                    "{} was moved or deleted; save to write it again",
                    home.path.display()
                ));
                home.catch_up();
                editor.change(Document::mark_unsaved);
            }
        }
    }

    fn set_title(&mut self, editor: &Editor) {
        let mark = if self.has_unsaved_work(editor) { "*" } else { "" };
        let title = if editor.is_open() {
            format!("{mark}{} - Bachi", self.name(editor))
        } else {
            "Bachi".to_owned()
        };
        if title != self.title {
            editor.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl Feature for Files {
    fn update(&mut self, editor: &mut Editor) {
        let ctx = editor.ctx.clone();
        let dropped = ctx.input(|input| {
            input
                .raw
                .dropped_files
                .iter()
                .map(|file| file.path().to_owned())
                .max_by_key(|path| file::is_chart(path))
        });
        if let Some(path) = editor.open_request.take().or(dropped) {
            self.open(path, editor);
        }
        sheet::finish(&mut self.drawing, editor);
        match Job::finish(&mut self.loading) {
            Some(Ok(loaded)) => self.show(loaded, editor),
            Some(Err(error)) => editor.notices.error(error),
            None => {}
        }
        if self.loading.is_some() {
            prompts::loading_ui(&mut self.loading, &ctx);
        } else {
            self.follow_wave(editor);
            self.watch_disk(editor);
            self.prompt_ui(editor);
        }
        self.keep_copy(editor);
        self.set_title(editor);
    }

    fn run(&mut self, command: Command, editor: &mut Editor) -> bool {
        match command {
            Command::New => self.request(Intent::New, editor),
            Command::OpenDemo => self.request(Intent::Demo, editor),
            Command::Quit => self.request(Intent::Quit, editor),
            Command::Open => self.pick(Purpose::Open, editor),
            Command::ExportSheet => self.pick(Purpose::Sheet, editor),
            Command::LocateAudio => self.pick(Purpose::Audio, editor),
            Command::Save => self.save(None, editor),
            Command::SaveAs => self.save_as(None, editor),
            Command::Export => self.prompts.push_front(Prompt::Export(Box::new(
                ExportDialog::new(self.location(editor), editor),
            ))),
            Command::ReopenAs => {
                match self.home.as_ref().filter(|home| !file::is_project(&home.path)) {
                    Some(home) => self.prompts.push_front(Prompt::Encoding(home.path.clone())),
                    None => editor.notices.info("only a .tja file has an encoding to choose"),
                }
            }
            _ => return false,
        }
        true
    }
}
