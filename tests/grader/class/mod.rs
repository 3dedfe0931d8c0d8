//! `playgrade grade`, and the reports and bundles around it.

mod archives;
mod canvas;
mod course;
mod folders;
mod formats;
mod gradescope;
mod moodle;
mod overrides;
mod pages;
mod reruns;
mod worksheets;
