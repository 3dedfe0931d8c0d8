//! Trains the Hex network from nothing but its own play. See `docs/engine.md`.

mod lesson;
mod model;
mod optimiser;
mod rows;
mod self_play;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use playgrade::games::hex::Size;
use playgrade::games::hex::engine::internals::{Evaluator, Kernel, Network};
use playgrade::games::random::Random;

use lesson::{Lesson, Record};
use model::{Losses, Model};
use optimiser::Optimiser;

const BATCH: usize = 128;
const POSITIONS_PER_ROUND: usize = 1024;
const ROUNDS_PER_REPORT: usize = 8;

/// Alternates self-play and learning. A later run with the same folder carries on.
#[derive(Parser)]
struct Options {
    /// Holds the positions played, the model, and `weights.bin` for the engine
    folder: PathBuf,
    /// How many positions to add
    #[arg(long, default_value_t = 100_000)]
    positions: usize,
    /// Board sizes, drawn evenly from this list
    #[arg(long, value_delimiter = ',', default_value = "7,8,9,9,10,11,11,12")]
    sizes: Vec<Size>,
    /// Lines searched for each move
    #[arg(long, default_value_t = 32)]
    lines: usize,
    /// How many times each position is learned from, on average
    #[arg(long, default_value_t = 5)]
    reuse: usize,
    /// How many of the latest positions are learned from
    #[arg(long, default_value_t = 100_000)]
    window: usize,
    /// The learning rate
    #[arg(long, default_value_t = 0.006)]
    rate: f32,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    fs::create_dir_all(&options.folder)?;
    let file = |name| options.folder.join(name);
    let mut log = (File::options().append(true).create(true)).open(file("positions.bin"))?;
    let records = Record::read_all(&fs::read(file("positions.bin"))?);
    let mut played = records.len();
    let mut random = Random::new(played as u64);
    let mut optimiser = Optimiser::new(if played == 0 {
        Model::random(&mut random)
    } else {
        Model::from_bytes(&fs::read(file("model.bin"))?)
    });
    let mut analysts: Vec<Evaluator> = Size::all()
        .map(|size| Evaluator::new(Network::trained(), size, 0))
        .collect();
    let mut prepare = |record: &Record| {
        let size = record.board.size().get() - Size::MIN;
        Lesson::new(record, &mut analysts[usize::from(size)])
    };
    let recent = &records[played.saturating_sub(options.window)..];
    let mut lessons: Vec<Lesson> = recent.iter().map(&mut prepare).collect();
    drop(records);

    let (start, goal) = (Instant::now(), played + options.positions);
    let (mut games, mut unseen, mut seen) = (0, Losses::default(), Losses::default());
    for round in 1.. {
        let weights = optimiser.average.quantised();
        fs::write(file("weights.bin"), &weights)?;
        fs::write(file("model.bin"), optimiser.average.to_bytes())?;
        if played >= goal {
            break;
        }
        let network = Network::new(&weights, Kernel::fastest());
        let before = lessons.len();
        while lessons.len() < before + POSITIONS_PER_ROUND {
            let size = options.sizes[random.below(options.sizes.len())];
            let records = self_play::game(&network, size, options.lines, &mut random);
            log.write_all(
                &records
                    .iter()
                    .flat_map(Record::to_bytes)
                    .collect::<Vec<_>>(),
            )?;
            lessons.extend(records.iter().map(&mut prepare));
            games += 1;
        }
        let fresh = lessons.len() - before;
        played += fresh;
        let sample: Vec<Lesson> = lessons[before..].iter().step_by(8).cloned().collect();
        optimiser.average.gradient(&sample, &mut unseen);

        // Early play is soon outgrown, so the window widens only as positions pile up.
        let window = (played / 2 + 2 * POSITIONS_PER_ROUND).min(options.window);
        lessons.drain(..lessons.len().saturating_sub(window));
        for _ in 0..fresh * options.reuse / BATCH {
            let draw = |_| lessons[random.below(lessons.len())].view(random.below(2) == 1);
            let batch: Vec<Lesson> = (0..BATCH).map(draw).collect();
            let gradient = optimiser.model.gradient(&batch, &mut seen);
            optimiser.step(&gradient, options.rate);
        }
        if round % ROUNDS_PER_REPORT == 0 {
            let seconds = start.elapsed().as_secs();
            println!("{seconds} s, {games} games, {played} positions; new: {unseen}; seen: {seen}");
            (unseen, seen) = Default::default();
        }
    }
    Ok(())
}
