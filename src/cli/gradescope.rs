//! `playgrade gradescope`: writes an autograder zip.

use std::io::Cursor;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context as _;

use super::{Context, print};
use crate::files;
use crate::lms::gradescope::write_bundle;

/// Write a Gradescope autograder zip for an assignment
#[derive(clap::Args)]
pub struct Args {
    /// `coinswap`, `hex`, or a name in grading.toml
    assignment: String,
    /// The zip to write
    #[arg(long, short, value_name = "ZIP", default_value = "autograder.zip")]
    out: PathBuf,
    /// A system package that the assignment needs, besides g++ (may be repeated)
    #[arg(long = "package", value_name = "NAME")]
    packages: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let assignment = context.assignment(&args.assignment)?;
    let mut zip = Cursor::new(Vec::new());
    write_bundle(&assignment, &args.packages, &mut zip)?;
    let out = args.out.display();
    files::replace(&args.out, zip.get_ref()).with_context(|| format!("cannot write {out}"))?;
    print(&format!(
        "Wrote {out}. Upload it under \"Configure Autograder\", and try a submission\nbefore you release the assignment. It holds the snapshots, so keep it from students.\n"
    ))?;
    Ok(ExitCode::SUCCESS)
}
