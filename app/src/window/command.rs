//! Everything the user can ask for. Menus, tooltips, the palette, the shortcut sheet and the keymap
//! all come from this one table. Widgets queue a command rather than act.

use super::widgets::Icon;

/// Commands that sit together in a menu. With a title they form a submenu.
pub struct Section {
    pub title: Option<&'static str>,
    pub commands: &'static [Command],
}

macro_rules! commands {
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
    ($($menu:ident { $($($title:literal)? [$($name:ident $label:literal $($icon:ident)?,)+])+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter, strum::EnumString)]
        pub enum Command { $($($($name,)+)+)+ }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
        pub enum Menu { $($menu,)+ }

        impl Command {
            pub fn label(self) -> &'static str {
                match self { $($($(Self::$name => $label,)+)+)+ }
            }

            pub fn icon(self) -> Option<Icon> {
                match self { $($($(Self::$name => commands!(@option $(Icon::$icon)?),)+)+)+ }
            }

            pub fn menu(self) -> Menu {
                match self { $($($(Self::$name => Menu::$menu,)+)+)+ }
            }
        }

        impl Menu {
            pub fn sections(self) -> &'static [Section] {
                match self {
                    $(Self::$menu => &[$(Section {
                        title: commands!(@option $($title)?),
                        commands: &[$(Command::$name,)+],
                    },)+],)+
                }
            }
        }
    };
}

commands! {
    File {
        [
            New "New chart" FilePlus,
            Open "Open…" FolderOpen,
            OpenDemo "Open the demo song" Music,
        ]
        [
            Save "Save" Save,
            SaveAs "Save as…",
            Export "Export TJA…" FileOutput,
            ExportSheet "Export a picture of the course…" Image,
        ]
        [
            LocateAudio "Choose the audio…" FileMusic,
            ReopenAs "Reopen in another encoding…",
        ]
        [
            Settings "Settings…" Settings,
            Quit "Quit",
        ]
    }
    Edit {
        [
            Undo "Undo" Undo2,
            Redo "Redo" Redo2,
        ]
        [
            Cut "Cut" Scissors,
            Copy "Copy" Copy,
            Paste "Paste" ClipboardPaste,
            Duplicate "Duplicate" CopyPlus,
            Delete "Delete" Trash2,
            Backspace "Step back and delete",
        ]
        [
            MarkRange "Start or end a range",
            ExtendRangeBack "Extend the range back",
            ExtendRangeForward "Extend the range forward",
            SelectBar "Select the bar",
            SelectAll "Select all notes",
            Deselect "Select nothing",
        ]
        "Refine the selection" [
            SelectPreviousNotes "Select the notes before these",
            SelectNextNotes "Select the notes after these",
            SelectEverySecond "Keep every second note selected",
            SelectEveryThird "Keep every third note selected",
            SelectEveryFourth "Keep every fourth note selected",
            SelectAlternatePairs "Keep alternate pairs selected",
        ]
    }
    Notes {
        "Place" [
            Don "Don",
            Ka "Ka",
            BigDon "Big don",
            BigKa "Big ka",
            Roll "Drumroll",
            BigRoll "Big drumroll",
            Balloon "Balloon",
            Kusudama "Kusudama",
        ]
        "Fill the range" [
            FillDon "Fill with don",
            FillKa "Fill with ka",
            FillBigDon "Fill with big don",
            FillBigKa "Fill with big ka",
        ]
        [
            StepEntry "Step forward after each note" StepForward,
            NextTool "Next pointer tool",
        ]
        [
            SwapColours "Swap don and ka" ArrowLeftRight,
            ToggleAccents "Toggle big notes" Maximize2,
            ConvertSpans "Next kind of roll or balloon",
            Reverse "Reverse" FlipHorizontal2,
            Thin "Remove every second note",
            MoveEarlier "Move a step earlier",
            MoveLater "Move a step later",
        ]
        "Stretch" [
            StretchDouble "Stretch to double length",
            StretchHalf "Squeeze to half length",
            StretchThreeHalves "Stretch triplets to straight notes",
            StretchTwoThirds "Squeeze straight notes to triplets",
        ]
    }
    Chart {
        [
            InsertBar "Insert a bar in every course" BetweenVerticalStart,
            DeleteBars "Delete the bars in every course",
            Denominator "Change the bar's denominator…" Grid3x3,
        ]
        [
            ToggleGogo "Toggle go-go" Flame,
            ToggleBarlines "Hide or show barlines",
        ]
        "Add at the playhead" [
            AddTempo "Tempo change",
            AddMeter "Meter change",
            AddScroll "Scroll speed",
            AddDelay "Delay",
            AddLyric "Lyric",
            AddCommand "Any other TJA command",
        ]
        [
            LinkTiming "Change timing in every course" Link,
        ]
        [
            AddBranch "Branch the bars" GitBranch,
            RemoveBranch "Remove the branch, keeping this route",
        ]
        [
            AddCourse "Add a course" Plus,
            CopyCourse "Copy the course",
            AddPlayers "Add two-player charts" Users,
            DeleteCourse "Delete the course",
        ]
    }
    Go {
        [
            StepBack "Step back",
            StepForward "Step forward",
            PreviousBar "Previous bar",
            NextBar "Next bar",
            PreviousNote "Previous note",
            NextNote "Next note",
            GoToStart "Go to the start" SkipBack,
            GoToEnd "Go to the end" SkipForward,
            GoToBar "Go to a bar or time…",
        ]
        [
            LaneAbove "Lane above",
            LaneBelow "Lane below",
        ]
        "Grid" [
            FinerGrid "Finer grid",
            CoarserGrid "Coarser grid",
            Grid12 "Grid of 1/12",
            Grid16 "Grid of 1/16",
            Grid20 "Grid of 1/20",
            Grid24 "Grid of 1/24",
            Grid28 "Grid of 1/28",
            Grid32 "Grid of 1/32",
            CustomGrid "Any other grid…",
        ]
    }
    Play {
        [
            PlayPause "Play or pause" Play,
            Audition "Audition the selection" Headphones,
            Loop "Loop the range" Repeat,
            Metronome "Metronome" Metronome,
        ]
        "Speed" [
            Slower "Slower",
            Faster "Faster",
            Speed25 "Play at 25%",
            Speed50 "Play at 50%",
            Speed75 "Play at 75%",
            Speed100 "Play at 100%",
        ]
        [
            TestPlay "Test play" Gamepad2,
        ]
    }
    Timing {
        [
            FindTiming "Find the timing" Timer,
            TapTempo "Tap the tempo" Pointer,
            RetimeFromHere "Re-time from this bar",
            RetimeSelection "Re-time the selected bars",
            NextUnsure "Next doubtful stretch",
        ]
        [
            DoubleTempo "Double the tempo",
            HalveTempo "Halve the tempo",
        ]
        [
            GridEarlier "Grid a millisecond earlier",
            GridLater "Grid a millisecond later",
            HalfBeatEarlier "Bars half a beat earlier",
            HalfBeatLater "Bars half a beat later",
            BarStartsHere "Move all bars so that one starts here",
            CutBarHere "End this bar here",
        ]
    }
    Assistant {
        [
            DraftSong "Draft the song" Sparkles,
            DraftCourse "Draft this course",
            DraftBars "Draft these bars",
            NextAlternative "Next alternative" ChevronRight,
            PreviousAlternative "Previous alternative" ChevronLeft,
        ]
        [
            AcceptBars "Accept the draft in these bars" Check,
            RejectBars "Reject the draft in these bars" X,
            AcceptDrafts "Accept all drafts" CheckCheck,
            RejectDrafts "Reject all drafts",
        ]
        [
            HearDrafts "Hear drafts instead of the notes" Headphones,
            LockBars "Lock these bars against drafts" Lock,
        ]
    }
    Review {
        [
            NextFinding "Next finding" ChevronDown,
            PreviousFinding "Previous finding" ChevronUp,
            LoopFinding "Hear the finding looped" Repeat,
        ]
        [
            NextFix "Preview the next fix",
            FixFinding "Fix the finding" Wrench,
            FixAlike "Fix all of its kind",
            FixSafely "Apply every safe fix" WandSparkles,
            FixOffset "Fix OFFSET to match the music" AudioWaveform,
        ]
        [
            DismissFinding "Dismiss the finding" EyeOff,
            RestoreFindings "Restore dismissed findings",
        ]
        [
            ShowFindings "Show findings" ListChecks,
            ShowStatistics "Show statistics" ChartColumn,
        ]
    }
    View {
        [
            ZoomIn "Zoom in" ZoomIn,
            ZoomOut "Zoom out" ZoomOut,
            ZoomToFit "Zoom to the selection or song" Scan,
            Follow "Follow the playhead" LocateFixed,
        ]
        [
            Spectrogram "Spectrogram" AudioLines,
            AllCourses "Stack all courses" Rows3,
            AllEventRows "Show empty event rows" ListPlus,
            LeftPanel "Assistant and timing panel" PanelLeft,
            RightPanel "Inspector and review panel" PanelRight,
            ShowHistory "History" History,
            FocusControls "Move the keyboard to the controls",
        ]
        [
            LargerInterface "Larger interface",
            SmallerInterface "Smaller interface",
            ResetInterface "Interface at 100%",
            FullScreen "Full screen" Maximize,
        ]
    }
    Help {
        [
            Palette "Find a command…" Search,
            Shortcuts "Keys and mouse" Keyboard,
        ]
    }
}

impl Command {
    /// Whether holding the key down repeats the command.
    pub fn repeats(self) -> bool {
        use Command::*;
        let walks = matches!(self.menu(), Menu::Go);
        walks
            || matches!(self, Undo | Redo | Backspace | MoveEarlier | MoveLater)
            || matches!(self, ExtendRangeBack | ExtendRangeForward | ZoomIn | ZoomOut)
            || matches!(self, SelectPreviousNotes | SelectNextNotes)
            || matches!(self, GridEarlier | GridLater)
    }

    /// Whether the command means anything on the welcome screen.
    pub fn needs_chart(self) -> bool {
        use Command::*;
        !(matches!(self, New | Open | OpenDemo | Settings | Quit | FullScreen | FocusControls)
            || matches!(self, LargerInterface | SmallerInterface | ResetInterface)
            || self.menu() == Menu::Help)
    }
}
