### The window's own texts.

## Sound

sound-it-is-not-connected = it is not connected
sound-no-sound-system-answers = no sound system answers
sound-its-driver-failed = its driver failed
sound-chosen-sound-output-not = The chosen sound output is not available, so the default is playing.
sound-there-no-sound-output = There is no sound output, so playback is silent
sound-notice = { $notice }.
sound-sample-format-not-supported = its sample format, { $other }, is not supported
sound-sound-output-keeps-failing = The sound output keeps failing.
sound-sound-output-was-disconnected = The sound output was disconnected, so playback is silent until there is another.
sound-volume = Volume
sound-music = Music
sound-drums = Drums
sound-metronome = Metronome
sound-output = Output
sound-latency-trim = Latency trim
sound-raise-if-sound-comes = Raise it if sound comes later than the playhead, as over Bluetooth. A test play measures it.
sound-system-default = System default
sound-looking-for-outputs = Looking for outputs…
sound-cannot-list-the-outputs = Cannot list the outputs: { $error }
sound-listing-the-outputs = Listing the outputs
sound-your-don-also-heard = Your don is also heard in rolls and balloons. Big notes use your don and ka until they have files of their own.
sound-use-the-usual = Use the usual { $name }
sound-choose-a-file-for = Choose a file for { $name }
sound-hear-the = Hear the { $name }
sound-usual = Usual
sound-s-file-seconds = { $file } · { $seconds } s
sound-don = Don
sound-big-don = Big don
sound-big-ka = Big ka
sound-balloon-pop = Balloon pop
sound-reading-the-hit-sounds = Reading the hit sounds
sound-keeps-its-usual-sound = { $sound } keeps its usual sound: { $problem }
sound-lasts-over-seconds = { $path } lasts over { $most_seconds } seconds

## The export dialog

export-export = Export
export-as = As
export-song-folder = Song folder
export-zip-archive = Zip archive
export-osu-taiko-set = osu!taiko set
export-browse = Browse
export-any-leave-text = Any: leave the text as it is
export-simulator = Simulator
export-automatic-usual = Automatic ({ $usual })
export-encoding = Encoding
export-read-as = Read as
export-which-is-a-guess = { $guess }, which is a guess
export-another-encoding = Another encoding…
export-copy-them-beside-chart = Copy them beside the chart
export-point-where-they = Point to where they are
export-files = Files
export-ogg-vorbis-where-needed = Ogg Vorbis where needed
export-audio = Audio
export-lead-in = Lead-in
export-add-a-lead-in = Add a lead-in
export-silence-no-note-comes = Silence, so that no note comes before { $usual_lead_in } s
export-first-at-s = The first is at { $seconds } s
export-level-the-volume = Level the volume
export-loud-other-songs-through = As loud as other songs, through SONGVOL
export-preparing-the-export = Preparing the export
export-replace = Replace
export-cannot-export = Cannot export: { $error }
export-each-course-with-notes = Each course with notes becomes an osu!taiko map.
export-read-back-every-note = Read back: every note is at its time.
export-folder-will-made = The folder { $folder } will be made.
export-with-the-chart = With the chart: { $files }.
export-s-silence-will-come = { $silence } s of silence will come before the song.
export-exists-already = { $name } exists already.
export-no-audio-will-found = No audio will be found from there.

## Opening and saving

files-cannot-autosave-in = cannot autosave in { $folder }
files-autosave-stopped-on-internal = autosave stopped on an internal error; save your work
files-file-replaced-kept = { $verb } { $name }; the file it replaced is kept as { $backup }
files-verb-name = { $verb } { $name }
files-only-tja-file-encoding = only a .tja file has an encoding to choose
files-untitled = Untitled
files-was-moved-or-deleted = { $path } was moved or deleted; save to write it again
files-reading = Reading
files-reopen-in-another-encoding = Reopen in another encoding
files-choose-one-which-title = Choose the one in which the title reads well.
files-cannot-write = cannot write { $path }
files-cannot-recover-that-work = cannot recover that work
files-one-moment = One moment
files-opening-the-file = Opening the file
files-making-the-demo-song = Making the demo song
files-recovering-the-work = Recovering the work
files-the-file-dialog = The file dialog
files-choose-file-other-window = Choose the file in the other window.
files-type-a-path-instead = Type a path instead
files-path = Path
files-type-name-folder-exists = Type a name in a folder that exists.
files-whole-course-one-png = The whole course, as one PNG.
files-type-the-folder-path = Type the folder's path.
files-nothing-is-written-yet = Nothing is written yet.
files-bachi-project-keeps-everything = A .bachi project keeps everything; a .tja chart is what simulators play.
files-type-file-path-or = Type the file's path, or drop the file on the window.
files-save-your-work = Save your work?
files-saved-but-only-project = { $name } is saved, but only a project can keep its pending drafts, locked bars, sections, bookmarks and dismissed findings.
files-save-as-a-project = Save as a project…
files-changes-not-saved = { $name } has changes that are not saved.
files-save = Save
files-discard = Discard
files-moments = moments
files-minutes-count =
    { $count } { $count ->
        [one] minute
       *[other] minutes
    }
files-hours-count =
    { $count } { $count ->
        [one] hour
       *[other] hours
    }
files-days-count =
    { $count } { $count ->
        [one] day
       *[other] days
    }
files-bachi-stopped-with-unsaved = Bachi stopped with unsaved changes to { $name }, made { $age } ago.
files-recovery-file-damaged-but = {" "}The recovery file is damaged, but the chart in it can be read. Check its last bars.
files-recover-your-work = Recover your work?
files-recover = Recover
files-later = Later
files-keep-mine = Keep mine
files-reload = Reload
files-save-over-it = Save over it
files-reloading-drops-your-unsaved = {" "}Reloading it drops your unsaved changes.
files-another-program-changed-if = Another program has changed { $name }.{ $cost } If you save over it, Bachi keeps a backup.
files-file-changed-on-disk = The file changed on disk
files-file-which-cannot-hold = This file is in { $encoding }, which cannot hold { $characters }. TaikoJiro cannot read UTF-8; other simulators can.
files-save-as-utf-8 = Save as UTF-8?
files-save-as-utf-8-label = Save as UTF-8
files-chart-names-no-audio = The chart names no audio.
files-chart-audio-not-there = The chart's audio, { $wave }, is not there.
files-text-was-read-which = {" "}The text was read as { $guess }, which is a guess.
files-locate-the-audio = Locate the audio
files-names-file-there = { $text } In { $encoding }, it names a file that is there.
files-reopen-in = Reopen in { $encoding }
files-choose-the-audio = Choose the audio…
files-may-be-it = { $text } { $audio } may be it.
files-use-it = Use it
files-choose-another = Choose another…
files-edit-without-it = Edit without it
files-cannot-recover-work = cannot recover the work in { $path }
files-cannot-discard-unsaved-work = cannot discard the unsaved work
files-was-written-by-newer = it was written by a newer Bachi
files-damaged-kept = it is damaged, and is kept as { $kept }
files-writing = Writing
files-cancelled-chart-was-not = cancelled; the chart was not saved
files-saved = Saved
files-simulators-cannot-play-song = simulators cannot play the song's format, so the chart names { $name } beside it
files-tja-cannot-hold-pending = TJA cannot hold pending drafts, locked bars, sections, bookmarks or dismissed findings; Save as keeps them in a project
files-open-song-or-chart = Open a song or a chart
files-take-timing-chart-or = Take the timing of a chart or an osu! map
files-take = Take
files-choose-the-audio-label = Choose the audio
files-choose = Choose
files-save-as = Save as
files-save-the-model-as = Save the model as
files-choose-folder-songs = Choose a folder of songs
files-export-to = Export to
files-export-picture-course = Export a picture of the course
files-choose-the-jacket = Choose the jacket
files-choose-a-hit-sound = Choose a hit sound
files-bachi-project = Bachi project
files-tja-chart = TJA chart
files-songs-and-charts = Songs and charts
files-charts-and-osu-maps = Charts and osu! maps
files-archive = Archive
files-png-picture = PNG picture
files-pictures = Pictures
files-wrote-path = wrote { $path }
files-cancelled-nothing-was-exported = cancelled; nothing was exported
files-exported = Exported
files-its-songvol-is = ; its SONGVOL is { $volume }

## Settings

settings-settings = Settings
settings-sound = Sound
settings-hit-sounds = Hit sounds
settings-choose-your-own = Choose your own…
settings-window = Window
settings-keys = Keys
settings-done = Done
settings-follow-the-system = Follow the system ({ $language })
settings-language = Language
settings-translations-model-made-correct = The translations are model-made. To correct one, edit its file in assets/locales of Bachi's source.
settings-assistant-on = Assistant on
settings-best-device = Best device
settings-choose-files = Choose files
settings-in-a-dialog = In a dialog
settings-by-typing = By typing
settings-audio-of-a-tja = Audio of a TJA
settings-ogg-where-needed = Ogg where needed
settings-keep-the-original = Keep the original
settings-panels = Panels
settings-reset-the-layout = Reset the layout
settings-keys-are-rebound-in = Keys are rebound in { $path }
settings-copy-the-path = Copy the path
settings-reload-the-keymap = Reload the keymap
settings-create-from-defaults = Create it from the defaults
settings-was-written-newer-bachi = it was written for a newer Bachi
settings-no-command-is-called = no command is called “{ $name }”
settings-keys-must-list-such = the keys of “{ $name }” must be a list, such as ["Ctrl+K"]
settings-does-not-end-name = “{ $text }” does not end in the name of a key
settings-not-ctrl-alt-or = “{ $part }” in “{ $text }” is not Ctrl, Alt or Shift
settings-settings-will-not-saved = settings will not be saved until { $path } is fixed or removed
settings-cannot-create = cannot create { $folder }
settings-path-not-valid-unicode = that path is not valid Unicode; rename the file
settings-latency-trim-now-ms = The latency trim is now { $latency } ms.
settings-keymap-reloaded = Keymap reloaded
settings-in-keymap-path-problem = In { $keymap_path }: { $problem }

## Keys and mouse

keys-move-playhead-or-scrub = Move the playhead, or scrub
keys-left = Left
keys-move-notes-resize-roll = Move notes, resize a roll
keys-left-drag = Left drag
keys-mark-a-range = Mark a range
keys-shift-left-drag = Shift+Left drag
keys-select-in-a-box = Select in a box
keys-right-drag = Right drag
keys-menu = Menu
keys-right = Right
keys-pan = Pan
keys-middle-drag = Middle drag
keys-scroll = Scroll
keys-wheel = Wheel
keys-zoom = Zoom
keys-alt-wheel = Alt+Wheel
keys-coarser-or-finer-grid = Coarser or finer grid
keys-side-buttons = Side buttons
keys-keys-and-mouse = Keys and mouse
keys-close = Close
keys-mouse = Mouse

## The welcome screen

welcome-time-draft-edit-taiko = Time, draft and edit Taiko charts
welcome-drop-song-or-chart = Drop a song or a chart here
welcome-ogg-mp3-m4a-opus = Ogg, MP3, M4A, Opus, FLAC or WAV audio, a .tja chart or a .bachi project
welcome-open-a-file = Open a file…
welcome-try-the-demo = Try the demo
welcome-new-chart = New chart
welcome-or-type-file-path = Or type a file's path and press Enter
welcome-path-file-open = Path of a file to open
welcome-recent = Recent
welcome-open-name = Open { $name }

## Menus and tabs

menu-refine-the-selection = Refine the selection
menu-place = Place
menu-place-a-letter-note = Place a letter note
menu-fill-the-range = Fill the range
menu-scroll = Scroll
menu-add-at-the-playhead = Add at the playhead
menu-sections-and-bookmarks = Sections and bookmarks
menu-onsets = Onsets
menu-file = File
menu-edit = Edit
menu-notes = Notes
menu-chart = Chart
menu-go = Go
menu-play = Play
menu-timing = Timing
menu-assistant = Assistant
menu-review = Review
menu-view = View
menu-help = Help
menu-song = Song
menu-inspector = Inspector
menu-findings = Findings
menu-statistics = Statistics
menu-history = History

## Commands

command-new = New chart
command-open = Open…
command-open-demo = Open the demo song
command-save = Save
command-save-as = Save as…
command-export = Export…
command-export-sheet = Export a picture of the course…
command-locate-audio = Choose the audio…
command-choose-jacket = Choose the jacket…
command-reopen-as = Reopen in another encoding…
command-settings = Settings…
command-hit-sounds = Hit sounds…
command-quit = Quit
command-undo = Undo
command-redo = Redo
command-cut = Cut
command-copy = Copy
command-paste = Paste
command-duplicate = Duplicate
command-delete = Delete
command-backspace = Step back and delete
command-mark-range = Start or end a range
command-extend-range-back = Extend the range back
command-extend-range-forward = Extend the range forward
command-select-bar = Select the bar
command-select-all = Select all notes
command-select-events = Select the events too
command-deselect = Select nothing
command-select-previous-notes = Select the notes before these
command-select-next-notes = Select the notes after these
command-select-every-second = Keep every second note selected
command-select-every-third = Keep every third note selected
command-select-every-fourth = Keep every fourth note selected
command-select-alternate-pairs = Keep alternate pairs selected
command-don = Don
command-ka = Ka
command-big-don = Big don
command-big-ka = Big ka
command-roll = Drumroll
command-big-roll = Big drumroll
command-balloon = Balloon
command-kusudama = Kusudama
command-shared-don = Shared don (A)
command-shared-ka = Shared ka (B)
command-bomb = Bomb (C)
command-fuse = Fuse roll (D)
command-ad-lib = Ad-lib (F)
command-both-colours = Don and ka together (G)
command-konga-big-roll = Big Konga roll (H)
command-konga-roll = Konga roll (I)
command-fill-don = Fill with don
command-fill-ka = Fill with ka
command-fill-big-don = Fill with big don
command-fill-big-ka = Fill with big ka
command-step-entry = Step forward after each note
command-next-tool = Next pointer tool
command-swap-colours = Swap don and ka
command-toggle-accents = Toggle big notes
command-convert-spans = Next kind of roll or balloon
command-reverse = Reverse
command-thin = Remove every second note
command-move-earlier = Move a step earlier
command-move-later = Move a step later
command-stretch-double = Stretch to double length
command-stretch-half = Squeeze to half length
command-stretch-three-halves = Stretch triplets to straight notes
command-stretch-two-thirds = Squeeze straight notes to triplets
command-insert-bar = Insert a bar in every course
command-delete-bars = Delete the bars in every course
command-denominator = Change the bar's denominator…
command-toggle-gogo = Toggle go-go
command-toggle-barlines = Hide or show barlines
command-set-scroll = Set the scroll speed…
command-scale-scroll = Scale the scroll speed…
command-ramp-scroll = Ramp the scroll speed…
command-keep-visual-speed = Keep the visual speed
command-stop-scroll = Stop the notes over the range
command-add-tempo = Tempo change
command-add-meter = Meter change
command-add-scroll = Scroll speed
command-add-delay = Delay
command-add-lyric = Lyric
command-add-sudden = Sudden notes
command-add-target-move = Target move
command-add-direction = Direction of the notes
command-add-scroll-mode = Scroll mode
command-add-count-reset = Reset of the branch counts
command-add-route-hold = Hold on the route
command-add-command = Any other TJA command
command-select-section = Select the section
command-select-returns = Select every return of the section
command-loop-section = Loop the section
command-name-section = Name or mark the section…
command-split-section = Start a section at this bar
command-merge-section = Merge the section into the one before
command-reset-sections = Find the sections again
command-toggle-bookmark = Add or remove a bookmark
command-name-bookmark = Name the bookmark…
command-link-timing = Change timing in every course
command-link-gogo = Change go-go in every course
command-add-branch = Branch the bars
command-remove-branch = Remove the branch, keeping this route
command-add-course = Add a course
command-copy-course = Copy the course
command-add-players = Add two-player charts
command-delete-course = Delete the course
command-calculate-score = Calculate the score values
command-step-back = Step back
command-step-forward = Step forward
command-previous-bar = Previous bar
command-next-bar = Next bar
command-previous-note = Previous note
command-next-note = Next note
command-go-to-start = Go to the start
command-go-to-end = Go to the end
command-go-to-bar = Go to a bar or time…
command-previous-section = Previous section
command-next-section = Next section
command-previous-bookmark = Previous bookmark
command-next-bookmark = Next bookmark
command-lane-above = Lane above
command-lane-below = Lane below
command-finer-grid = Finer grid
command-coarser-grid = Coarser grid
command-grid-12 = Grid of 1/12
command-grid-16 = Grid of 1/16
command-grid-20 = Grid of 1/20
command-grid-24 = Grid of 1/24
command-grid-28 = Grid of 1/28
command-grid-32 = Grid of 1/32
command-custom-grid = Any other grid…
command-play-pause = Play or pause
command-audition = Audition the selection
command-loop = Loop the range
command-metronome = Metronome
command-slower = Slower
command-faster = Faster
command-speed-25 = Play at 25%
command-speed-50 = Play at 50%
command-speed-75 = Play at 75%
command-speed-100 = Play at 100%
command-test-play = Test play
command-find-timing = Find the timing
command-tap-tempo = Tap the tempo
command-take-timing = Take the timing from a file…
command-retime-from-here = Re-time from this bar
command-retime-selection = Re-time the selected bars
command-pin-barline = A bar starts here: time the rest around it
command-next-unsure = Next doubtful stretch
command-check-unsure = Mark this doubtful stretch as checked
command-double-tempo = Double the tempo
command-halve-tempo = Halve the tempo
command-grid-earlier = Grid a millisecond earlier
command-grid-later = Grid a millisecond later
command-half-beat-earlier = Bars half a beat earlier
command-half-beat-later = Bars half a beat later
command-bar-starts-here = Move all bars so that one starts here
command-cut-bar-here = End this bar here
command-draft-song = Draft the song
command-draft-course = Draft this course
command-draft-bars = Draft these bars
command-carry-bars = Carry these bars to where they return
command-suggestions = Suggest while I chart
command-next-alternative = Next alternative
command-previous-alternative = Previous alternative
command-clear-steering = Clear the steering
command-next-draft = Go to the next drafted bars
command-accept-bars = Accept the draft or suggestion here
command-reject-bars = Reject the draft or suggestion here
command-accept-drafts = Accept all drafts
command-reject-drafts = Reject all drafts
command-hear-drafts = Hear drafts instead of the notes
command-lock-bars = Lock these bars against drafts
command-train = Train a model on my songs…
command-next-finding = Next finding
command-previous-finding = Previous finding
command-loop-finding = Hear the finding looped
command-next-fix = Preview the next fix
command-fix-finding = Fix the finding
command-fix-alike = Fix all of its kind
command-fix-safely = Apply every safe fix
command-fix-offset = Fix OFFSET to match the music
command-dismiss-finding = Dismiss the finding
command-restore-findings = Restore dismissed findings
command-show-findings = Show findings
command-show-statistics = Show statistics
command-zoom-in = Zoom in
command-zoom-out = Zoom out
command-zoom-to-fit = Zoom to the selection or song
command-follow = Follow the playhead
command-onsets = Onsets of the parts
command-drum-onsets = Onsets of the drums
command-melody-onsets = Onsets of the melody
command-vocal-onsets = Onsets of the vocal
command-bass-onsets = Onsets of the bass
command-spectrogram = Spectrogram
command-section-row = Sections
command-chord-row = Chords
command-all-courses = Stack all courses
command-all-event-rows = Show empty event rows
command-review-marks = Mark findings, doubts and sync
command-left-panel = Assistant and timing panel
command-right-panel = Inspector and review panel
command-show-history = History
command-focus-controls = Move the keyboard to the controls
command-larger-interface = Larger interface
command-smaller-interface = Smaller interface
command-reset-interface = Interface at 100%
command-full-screen = Full screen
command-palette = Find a command…
command-shortcuts = Keys and mouse

## Editing

action-select-some-notes-copy = Select some notes to copy first
action-duplicate = Duplicate
action-type-whole-number-slots = Type a whole number of slots
action-denominator-of = Denominator of { $bars }
action-slots-in-the-bar = Slots in the bar
action-change = Change
action-slots-count =
    { $count } { $count ->
        [one] slot
       *[other] slots
    }
action-written-now-type-any = Written in { $slots } now. Type any number.
action-no-note-moves = No note moves
action-notes-would-move =
    { $notes } { $notes ->
        [one] note
       *[other] notes
    } would move
action-would-collide-removed = , and { $lost } would collide and be removed
action-fill-range-first-mark = To fill a range, first mark its ends with { $key }
action-select-some-notes-first = Select some notes first, or move the cursor onto one
action-tempo-does-not-change = The tempo does not change here. Select from a tempo change on.
action-first-mark-ends-stop = First mark the ends of the stop with { $key }
action-stop-the-notes = Stop the notes
action-course-now-scrolls-by = The course now scrolls by beat (#HBSCROLL), which a stop needs
action-scroll-speed-of = Scroll speed of { $bars }
action-set = Set
action-scale = Scale
action-ramp = Ramp
action-offset-the-tempo-changes = Offset the tempo changes
action-restore-the-speed-afterwards = Restore the speed afterwards
action-apply = Apply
action-to = to
action-times = Times
action-factor = Factor
action-speed = Speed
action-new-speed = New speed
action-vertical = Vertical
action-new-vertical-speed = New vertical speed
action-first-speed = First speed
action-last-speed = Last speed
action-first-vertical-speed = First vertical speed
action-last-vertical-speed = Last vertical speed
action-linear = Linear
action-ease-in = Ease in
action-ease-out = Ease out
action-ease-both = Ease both
action-at-each-note = At each note
action-at-each-grid-step = At each grid step
action-step = Step
action-watch-the-passage = Watch the passage
action-unit-seconds = {" "}s
action-moment-shown = Moment shown
action-there-no-events-here = There are no events here, apart from any timing
action-calculate-the-score = Calculate the score
action-both-players-charts-already = { $difficulty } has both players' charts already
action-add-two-player-charts = Add two-player charts
action-delete-name = Delete { $name }
action-deleted-brings-it-back = Deleted { $name }. { $undo } brings it back.
action-go-to = Go to
action-bar-number-such-33 = A bar number such as 33, or a time such as 1:05.5
action-steps-whole-note-from = Steps in a whole note, from 1 to 960: 20 gives quintuplets and 28 septuplets
action-grid = Grid
action-timed-differently-here = Timed differently here
action-with-other-go-go = With other go-go or timing here
action-and-so-left-unchanged = { $why }, and so left unchanged: { $names }

## Events

event-by-time = By time
event-by-beat-hb = By beat (HB)
event-by-beat-alone-bm = By beat alone (BM)
event-stop-of-s = Stop of { $seconds } s
event-sudden-off = Sudden off
event-sudden-s-s = Sudden { $appear } s, { $start } s
event-target-x = Target { $x }
event-target-x-y = Target { $x }, { $y }
event-from-approach = From { $approach }
event-reset-counts = Reset counts
event-hold-route = Hold route
event-below = {" "}below

## The window as a whole

window-is-not-a-number = “{ $text }” is not a number
window-cancel = Cancel
window-cancel-label = Cancel: { $label }
window-bar-start = Bar { $start }
window-bars-start-end = Bars { $start }–{ $end }
window-cannot-use-the-model = cannot use the model { $path }
window-s-in-rolls =
    { $roll_seconds } s in { $rolls } { $rolls ->
        [one] roll
       *[other] rolls
    }
window-open-recent = Open recent
window-find-a-command = Find a command
window-command-to-find = Command to find
window-no-such-command = No such command
window-try-fewer-letters = Try fewer letters.
window-width-left-panel = Width of the left panel
window-width-right-panel = Width of the right panel
window-height-of-the-timeline = Height of the timeline
window-course-name = { $name } course
window-cannot-open = cannot open a window: { $error }
window-bachi-stopped-on-internal = Bachi stopped on an internal error. Any unsaved work is in { $recovery_folder }, and is offered at the next start.
window-error-described = {" "}The error is described in { $folder }.
window-stopped-on-internal-error = { $stage } stopped on an internal error
window-dismiss = Dismiss
window-reading-the-audio = Reading the audio
window-listening-to-the-song = Listening to the song
window-too-long-for-a-picture = { $name } is too long for one picture: it would be { $height } pixels tall, and the most is { $most }

## The jacket

media-not-file = it is not a file
media-only-png-jpeg-pictures = only PNG and JPEG pictures are shown here
media-it-cannot-be-read = it cannot be read
media-it-is-cut-short = it is cut short
media-over-pixels-wide-or = it is over { $longest_side } pixels wide or high
media-it-has-no-size = it has no size
media-colours-unknown-kind = its colours are of an unknown kind
media-chart-cannot-name-file = a chart cannot name that file; rename it
media-looking-for-files = Looking for files

## The Assistant tab

assistant-fewer-bars-likelier-return = {" "}Fewer bars are likelier to return.
assistant-found-no-place-where = Found no place where the music of { $from } returns with other notes.{ $advice }
assistant-press-go-there-or = {" "}Press { $next } to go there, or { $accept } to accept.
assistant-proposed-notes = Proposed the notes of { $from } for { $runs }.{ $keys }
assistant-more-others = { $others } more
assistant-bars-and = bars { $first } and { $last }
assistant-cannot-draft = Cannot draft: { $error }
assistant-these-bars-locked-or = These bars are locked, or past the end of the song.
assistant-density = Density
assistant-hits-a-second = Hits a second
assistant-unit-per-second = /s
assistant-ka = Ka
assistant-share-hits-ka-not = The share of hits that are ka, not don
assistant-big-notes = Big notes
assistant-share-hits-big = The share of hits that are big
assistant-rolls = Rolls
assistant-drumrolls-balloons-minute = Drumrolls and balloons a minute
assistant-min = /min
assistant-streams = Streams
assistant-from-evenly-spaced-hits = From evenly spaced hits to runs with rests between
assistant-off-beats = Off-beats
assistant-from-hits-on-beat = From hits on the beat to hits off it
assistant-follow-part = Follow { $part }
assistant-variation-seed = Variation { $seed }
assistant-auto = auto
assistant-right-click-leave-assistant = Right-click to leave it to the assistant again.
assistant-drag-or-click-type = Drag it, or click and type, to set it.
assistant-listening-for-the-parts = Listening for the parts
assistant-draft-song = Draft song
assistant-course = Course
assistant-bars = Bars
assistant-accept-all = Accept all
assistant-reject-all = Reject all
assistant-model = Model
assistant-model-shown = Model: { $shown }
assistant-built-in = built in
assistant-choose-a-trained-model = Choose a trained model
assistant-model-file = Model file
assistant-built-in-label = Built in
assistant-no-suggestions = No suggestions: { $failure }
assistant-finding-the-beat = Finding the beat
assistant-draft-pending = A draft is pending in { $names }
assistant-adds = adds
assistant-removes = removes
assistant-changes = changes
assistant-notes-verb-notes =
    { $verb } { $notes } { $notes ->
        [one] note
       *[other] notes
    }
assistant-bars-count =
    { $count } { $count ->
        [one] bar
       *[other] bars
    }
assistant-the-same-notes = the same notes
assistant-outlined-notes-change-nothing = Outlined notes change nothing until accepted.
assistant-which-is-like-bar = , which is like bar { $source }
assistant-accepting = Accepting
assistant-takes-bar = { $key } takes bar { $bar }{ $like }.
assistant-steer-name = Steer { $name }
assistant-variation = Variation
assistant-variation-0-likeliest-draft = The variation of { $of }. 0 is the likeliest draft.
assistant-auto-label = Auto
assistant-follow = Follow
assistant-part-music-hits-lie = The part of the music that hits lie on
assistant-clear = Clear
assistant-clear-whole-song-steering = Clear the whole song's steering
assistant-whole-song = Whole song: { $settings }
assistant-assistant-needs-song-audio = The assistant needs the song's audio to draft.
assistant-select-bars-carry-or = Select the bars to carry, or put the playhead in one that you have edited.
assistant-still-following-set-whole = Still following the { $part }, as set for the whole course or song.
assistant-there-is-no-draft = There is no draft.
assistant-there-no-draft-here = There is no draft here.
assistant-there-no-draft-lane = There is no draft in this lane.
assistant-suggesting = Suggesting
assistant-there-no-draft-or = There is no draft or suggestion here.
assistant-take-suggestion = Take suggestion

## The Inspector, Song, Course and History tabs

inspector-denominator = Denominator
inspector-meter = Meter
inspector-of-these-bars = of these bars
inspector-from-this-bar-on = from this bar on
inspector-tempo = Tempo
inspector-from-the-start = from the start
inspector-since-bar = since bar { $bar }
inspector-branch-bars = Branch · { $bars }
inspector-condition = Condition
inspector-bachi-cannot-judge-condition = Bachi cannot judge this condition. A usual one is p,60,80.
inspector-judged-on = Judged on
inspector-no-notes = No notes
inspector-count-afresh-from-here = Count afresh from here
inspector-keep-players-on-from = Keep players on { $route } from here
inspector-chosen-by = Chosen by
inspector-expert-below = Expert below
inspector-master-below = Master below
inspector-expert-from = Expert from
inspector-master-from = Master from
inspector-notes-by = Notes by
inspector-scrolls = Scrolls
inspector-difficulty = Difficulty
inspector-stars = Stars
inspector-player = Player
inspector-solo = Solo
inspector-events-count =
    { $count } { $count ->
        [one] event
       *[other] events
    }
inspector-new-tempo = New tempo
inspector-delay = Delay
inspector-stop-for = Stop for
inspector-scroll-speed = Scroll speed
inspector-appear = Appear
inspector-s-early = {" "}s early
inspector-start-to-move = Start to move
inspector-move-for = Move for
inspector-right-by = Right by
inspector-down-by = Down by
inspector-notes-scroll = Notes scroll
inspector-come-from = Come from
inspector-set-both-0-end = Set both to 0 to end the effect.
inspector-on-screen-1280-px = On a screen 1280 px wide.
inspector-later-branches-count-from = Later branches count from here.
inspector-later-branches-keep-player = Later branches keep the player's route.
inspector-meter-mid-bar = Meter mid-bar
inspector-go-go-from-here = Go-go from here
inspector-barlines-from-here = Barlines from here
inspector-lyric = Lyric
inspector-command = Command
inspector-mixed = Mixed
inspector-multiply-by = Multiply by
inspector-even-out = Even out
inspector-changes-evenly-from-first = Changes evenly from the first to the last
inspector-other-headers = Other headers
inspector-new-course-header = New course header
inspector-new-song-header = New song header
inspector-write-header-name-value = Write a header as NAME:value, such as { $example }
inspector-add-one-as-in = Add one, as in { $example }
inspector-bar-bar = bar { $bar }
inspector-step-index-step = Step { $index }: { $step }
inspector-note = note
inspector-slot-of = Slot { $slots } of { $other_slots } · { $seconds }
inspector-symbol-asks-no-stroke = The symbol “{ $symbol }” asks for no stroke. It is kept as written.
inspector-shared-don = Shared don
inspector-shared-ka = Shared ka
inspector-both = Both
inspector-bomb = Bomb
inspector-ad-lib = Ad-lib
inspector-change-note = Change note
inspector-roll = Roll
inspector-big-roll = Big roll
inspector-balloon = Balloon
inspector-kusudama = Kusudama
inspector-fuse = Fuse
inspector-length = Length
inspector-beats-s = { $beats } beats · { $seconds } s
inspector-hits-to-pop = Hits to pop
inspector-hits-a-second = { $speed } hits a second
inspector-players-course-manage-about = Players of this course manage about { $balloon_speed } a second
inspector-notes-count =
    { $count } { $count ->
        [one] note
       *[other] notes
    }
inspector-hits = Hits
inspector-don-ka-big = { $ka } don · { $other_ka } ka · { $big } big
inspector-s-hits-a-second = { $seconds } s · { $other_seconds } hits a second
inspector-first-hit = First hit
inspector-combo-step = Combo step
inspector-maximum = Maximum
inspector-not-set = Not set
inspector-calculate = Calculate
inspector-with-scoremode-0-game = With SCOREMODE:0, the game ignores these values.
inspector-with-every-hit-good = With every hit good and every balloon popped; drumrolls come on top. Calculate aims at a million, or type another maximum.
inspector-speed-here = Speed here
inspector-looks-like-bpm = looks like { $bpm } BPM
inspector-in-force = In force
inspector-set = Set…
inspector-scale = Scale…
inspector-ramp = Ramp…
inspector-stop = Stop
inspector-title = Title
inspector-subtitle = Subtitle
inspector-artist = Artist
inspector-genre = Genre
inspector-charter = Charter
inspector-japanese = Japanese
inspector-english = English
inspector-chinese-opentaiko = Chinese (OpenTaiko)
inspector-chinese-taiko-web = Chinese (taiko-web)
inspector-traditional-chinese = Traditional Chinese
inspector-korean = Korean
inspector-french = French
inspector-spanish = Spanish
inspector-translations = Translations
inspector-its-title = Its title
inspector-its-subtitle = Its subtitle
inspector-the-jacket = The jacket
inspector-jacket = Jacket
inspector-jacket-file = Jacket file
inspector-audio-file = Audio file
inspector-offset = Offset
inspector-preview-from = Preview from
inspector-seconds = seconds
inspector-preview-from-the-playhead = Preview from the playhead
inspector-listen-to-the-preview = Listen to the preview

## The preview and test play

preview-combo = COMBO
preview-good = Good
preview-ok = OK
preview-bad = Bad
preview-kadon = KADON
preview-do = do
preview-don = don
preview-don-label = DON
preview-ka = ka
preview-ka-label = KA
preview-bomb = bomb
preview-go-go = , go-go
preview-on-route = , on { $route }
preview-game-preview-combo = Game preview: combo { $combo }{ $gogo }{ $route }
preview-next-branch-you-have = Next branch: { $condition }. You have { $value }.
preview-ended-on = ended on { $route }
preview-route-route = { $route } route
preview-recording-notes =
    Recording: { $notes } { $notes ->
        [one] note
       *[other] notes
    }
preview-stop-the-test = Stop the test
preview-test-play = Test play
preview-early = early
preview-late = late
preview-accuracy-best-combo = { $accuracy }% accuracy, best combo { $best_combo }
preview-points-points = , { $points } points
preview-typically-ms = , typically { $ms } ms { $direction }
preview-adds-latency-playhead-judging = Adds this to the latency, so that the playhead, judging and recording match what you hear
preview-trim-the-latency = Trim the latency
preview-hide-the-result = Hide the result
preview-course-no-notes-play = This course has no notes to play yet.

## The Findings and Statistics tabs

review-finding-no-ready-fix = this finding has no ready fix; edit the chart, or dismiss it
review-there-are-no-findings = there are no findings
review-fix-offset = Fix OFFSET
review-go-there = Go there
review-how-well-course-hits = How well this course's hits match attacks in the music
review-hints-count =
    { $count } { $count ->
        [one] hint
       *[other] hints
    }
review-warnings-count =
    { $count } { $count ->
        [one] warning
       *[other] warnings
    }
review-errors-count =
    { $count } { $count ->
        [one] error
       *[other] errors
    }
review-nothing-to-fix = Nothing to fix
review-draft-checked-once-you = A draft is checked once you accept it.
review-findings-appear-here-you = Findings appear here as you edit.
review-all-in-this-course = { $fix }: all { $alike } in this course
review-all-alike = All { $alike }
review-count-in-course = { $count } in { $course }
review-restore-dismissed = Restore { $dismissed } dismissed
review-fixing = Fixing
review-fixing-was-cancelled = fixing was cancelled
review-chart-changed-meanwhile-nothing = the chart changed meanwhile, so nothing was fixed
review-no-finding-fix-safe = no finding has a fix that is safe to apply unseen
review-apply-safe-fixes = Apply safe fixes
review-fixed-findings-across-all =
    fixed { $findings } { $findings ->
        [one] finding
       *[other] findings
    } across all courses
review-no-notes-yet = No notes yet
review-place-some-or-draft = Place some, or draft the song.
review-combo = Combo
review-the-number-of-hits = The number of hits
review-hits-second-from-first = Hits a second, from the first to the last
review-peak = Peak
review-hits-second-busiest-two = Hits a second in the busiest two seconds
review-est-stars = Est. stars
review-level-authored-charts-like = The level that authored charts like this one are given
review-colour-changes = Colour changes
review-drumrolls = Drumrolls
review-go-go-time = Go-go time
review-first-hit-to-last = First hit to last
review-density-graph = Density graph
review-balloons-count =
    { $count } { $count ->
        [one] balloon
       *[other] balloons
    }
review-balloon-at = Balloon at { $time }
review-judging-sync = Judging sync
review-sync-judged-once-audio = sync is judged once the audio has been analysed
review-sync-still-being-judged = sync is still being judged
review-there-too-few-hits = there are too few hits to judge sync

## The timeline

timeline-hidden = Hidden
timeline-go-go = Go-go
timeline-in-text = in { $text }
timeline-lane-name = { $name } lane
timeline-lane-name-route = { $name } { $route } lane
timeline-hits-count = {" "}· { $count } hits
timeline-s-seconds-hits = { $seconds } s{ $hits }
timeline-move-end-then-choose = Move to the end, then choose “{ $command }” again
timeline-move-end-then-let = Move to the end, then let go or press { $key } again
timeline-listening = Listening…
timeline-overview = Overview
timeline-timeline = Timeline
timeline-drag-to-the-end = Drag to the end
timeline-bar-ms = Bar { $bar }: { $moved } ms
timeline-clear-steering-these-bars = Clear the steering of these bars
timeline-drag-barline-onto-beat = Drag this barline onto the beat
timeline-slots-bar-written-click = The slots this bar is written in. Click to change.
timeline-drag-add-or-remove = Drag to add or remove go-go
timeline-drag-hide-or-show = Drag to hide or show barlines
timeline-double-click-to-add = Double-click to add
timeline-select-tool = Select tool
timeline-don-tool = Don tool
timeline-ka-tool = Ka tool
timeline-drumroll-tool = Drumroll tool
timeline-balloon-tool = Balloon tool
timeline-eraser = Eraser
timeline-bar = Bar
timeline-sections = Sections
timeline-bookmarks = Bookmarks
timeline-chords = Chords
timeline-spectrogram = Spectrogram
timeline-waveform = Waveform
timeline-steering = Steering
timeline-sync = Sync
timeline-tempo = Tempo
timeline-branches = Branches
timeline-effects = Effects
timeline-barlines = Barlines
timeline-lyrics = Lyrics
timeline-commands = Commands
timeline-like-bar = like bar { $source }
timeline-like-source = like { $source }
timeline-check-the-timing = { $value } Check the timing
timeline-stop-loading-the-audio = Stop loading the audio
timeline-load-it-again = Load it again
timeline-loading-audio-was-stopped = Loading the audio was stopped
timeline-audio-could-not-read = The audio could not be read
timeline-chart-no-audio = This chart has no audio
timeline-volumes-and-output = Volumes and output
timeline-output-and-latency = Output and latency…
timeline-bar-label = BAR
timeline-playhead-at-bar-bpm = Playhead at { $time }, bar { $place }, { $bpm } BPM
timeline-other = Other…
timeline-grid-keys = Grid ({ $keys })
timeline-playback-speed = Playback speed ({ $keys })
timeline-click-drag-notes-drag = Click and drag notes. Drag with the right button to select in a box.
timeline-click-or-drag-over = Click or drag over notes.
timeline-click-or-drag-stream = Click, or drag for a stream. Shift makes it big.
timeline-drag-from-start-end = Drag from start to end. Shift makes it big.
timeline-steps-through-the-tools =
    { $name } ({ $key } steps through the tools)
    { $advice }

## The Timing tab

timing-drag-a-barline = Drag a barline
timing-correct-a-tempo = Correct a tempo
timing-round-a-tempo = Round a tempo
timing-merge-two-tempos = Merge two tempos
timing-delete-a-tempo-change = Delete a tempo change
timing-courses-have-different-tempo = The courses have different tempo changes. All of them will take this timing.
timing-either-way-tempo-changes = Either way, tempo changes and delays stay on the music.
timing-what-should-notes-keep = What should the notes keep?
timing-keeping-their-beats-moves = Keeping their beats moves the notes with the grid. Keeping their times leaves them where they are heard, on other beats.
timing-do-not-ask-again = Do not ask again for this chart
timing-keep-beats = Keep beats
timing-keep-times = Keep times
timing-checking-the-timing = Checking the timing
timing-mark-timing-checked = Mark the timing as checked
timing-mark-timing-unchecked = Mark the timing as unchecked
timing-now-current = Now { $current }
timing-audition-summary = Audition { $summary }
timing-click-hear-with-metronome =
    Click to hear it with the metronome.
    The percentage is how sure Bachi is of its tempo and bars.
timing-in-use = In use
timing-steady-throughout = steady throughout
timing-use = Use
timing-use-summary = Use { $summary }
timing-worth-a-listen = Worth a listen
timing-no-stretch-song-doubt = No stretch of the song is in doubt.
timing-checked-text = Checked: { $text }
timing-i-have-listened-right = I have listened, and it is right
timing-if-you-know-it = If you know it
timing-barline-here = Barline here
timing-known-bpm = Known BPM
timing-known-meter = Known meter
timing-notes-unit = { $unit } notes
timing-the-usual-beat = The usual beat
timing-bpm-counts = BPM counts
timing-note-bpm-counts = The note that the BPM counts
timing-barline = Barline
timing-forget-text = Forget { $text }
timing-forget-time-song-without = Forget this, and time the song without it
timing-find-the-timing = Find the timing
timing-tap = Tap
timing-adjust = Adjust
timing-beat = −½ beat
timing-beat-label = +½ beat
timing-starts-here = Starts here
timing-ends-here = Ends here
timing-re-time = Re-time
timing-from-here = From here
timing-selection = Selection
timing-ask = Ask
timing-beats = Beats
timing-times = Times
timing-notes-keep = Notes keep
timing-tempos = Tempos
timing-double = Double
timing-halve = Halve
timing-go-tempo-bar = Go to the tempo of bar { $place }
timing-bar-place = Bar { $place }
timing-delete = Delete
timing-delete-tempo-before-carries = Delete: the tempo before carries on
timing-merge = Merge
timing-merge-with-tempo-before = Merge with the tempo before
timing-round = Round
timing-round-whole-bpm = Round to a whole BPM
timing-the-tempo-of-bar = { $verb } the tempo of bar { $place }
timing-tempo-of-bar = Tempo of bar { $place }
timing-pin-tempo-bar = Pin the tempo of bar { $place }
timing-tempo-right-time-rest = This tempo is right: time the rest around it
timing-has-no-course = { $path } has no course
timing-reading-the-timing = Reading the timing
timing-select-bars-re-time = Select the bars to re-time first
timing-nothing-changed-tempo-keeps = Nothing changed: that tempo keeps the later bars on the music
timing-cannot-adjust-the-timing = Cannot adjust the timing: { $value }
timing-timing-not-doubt-here = The timing is not in doubt here
timing-cannot-time-this = Cannot time this: { $error }
timing-timing-needs-song-audio = Timing needs the song's audio
timing-finding-the-timing = Finding the timing
timing-timing-changed-meanwhile-was = The timing changed meanwhile, so it was left alone
timing-take-the-timing = Take the timing
timing-found-see-timing-panel = Found { $summary }: see the Timing panel
timing-timed-at = Timed at { $summary }
timing-time-the-song = Time the song
timing-no-stretch-timing-doubt = No stretch of the timing is in doubt

## The training dialog

training-train-a-model = Train a model
training-wrote-model = Wrote { $model }.
training-assistant-learns-style-every = The assistant learns the style of every TJA chart and osu!taiko set in a folder, such as a game's Songs folder. You can go on working meanwhile.
training-songs = Songs
training-save-as = Save as
training-start-from = Start from
training-the-built-in-model = The built-in model
training-nothing = Nothing
training-starting-from-nothing-needs = Starting from nothing needs a hundred charts or more.
training-cancelled-start-again-with = Cancelled. Start again with the same choices to carry on.
training-train-and-replace = Train and replace
training-train = Train
training-browse-label = Browse: { $label }
training-there-is-no-folder = There is no folder { $songs }.
training-give-model-name-folder = Give the model a name in a folder that exists.
training-stopping = Stopping
training-go-on-background = Go on in the background
training-stop-training = Stop training
training-use-for-this-chart = Use for this chart
training-training-fraction = Training { $fraction }
training-training-done = Training done
training-training-stopped = Training stopped
training-no-song-with-audio = No song with audio was left out, so there is nothing to compare on.
training-drafts-songs-left-out =
    Drafts of { $songs } { $songs ->
        [one] song
       *[other] songs
    } left out
training-onset-f1 = Onset F1
training-colour-accuracy = Colour accuracy
training-work-saved = Work saved
training-shipped = Shipped
training-deaf = Deaf
training-trained = Trained
training-to-mean-low = { $mean } ({ $low } to { $high })
training-shipped-built-model-deaf = Shipped is the built-in model, and Deaf is yours without the audio. Where the ranges overlap, the difference may be chance.
training-trained-model = Trained { $model }

## Sections and bookmarks

song-map-name = Name
song-map-role = Role
song-map-same-as = Same as
song-map-give-every-name-role = Give every { $section } this name and role
song-map-drafts-follow-sections-put = Drafts follow the sections, and put go-go on the choruses.
song-map-no-other-section = No other section ({ $own })
song-map-section-in = Section in { $bars }
song-map-bookmark-in-bar = Bookmark in bar { $bar }
song-map-mapping-the-song = Mapping the song
song-map-there-is-no-bookmark = There is no bookmark.
song-map-selected-notes-sections-labelled =
    Selected { $notes } { $notes ->
        [one] note
       *[other] notes
    } in { $sections } { $sections ->
        [one] section
       *[other] sections
    } labelled { $section }
song-map-drag-to-another-barline = Drag to another barline
song-map-loop-this-section = Loop this section
song-map-click-go-there-drag = Click to go there, drag to move, double-click to name
song-map-click-select-double-click = { $title }, { $bars }. Click to select, double-click to change.
