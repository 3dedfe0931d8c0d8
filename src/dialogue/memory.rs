//! A paused program's memory: where a system call's arguments and results are.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use crate::sandbox::RunError;

/// Why a call could not be answered.
pub enum Fault {
    /// The program passed a bad address, or has just died. The kernel can tell it so.
    Program,
    Ours(RunError),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::PermissionDenied => Self::Ours(RunError::NoMemoryAccess(error)),
            _ => Self::Program,
        }
    }
}

pub struct Memory(File);

impl Memory {
    pub fn of(thread: u32) -> io::Result<Self> {
        File::options()
            .read(true)
            .write(true)
            .open(format!("/proc/{thread}/mem"))
            .map(Self)
    }

    pub fn read(&self, address: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.0.read_exact_at(&mut bytes, address)?;
        Ok(bytes)
    }

    pub fn write(&self, address: u64, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all_at(bytes, address)
    }

    /// Reads a `timespec` (whose fraction counts nanoseconds) or a `timeval` (microseconds).
    pub fn read_time(&self, address: u64, unit: Duration) -> io::Result<Duration> {
        let bytes = self.read(address, 16)?;
        let mut fields = words(&bytes).map(|field| field.min(u32::MAX.into()) as u32);
        let mut field = || fields.next().unwrap_or(0);
        Ok(Duration::from_secs(field().into()) + unit * field())
    }

    pub fn write_time(&self, address: u64, time: Duration, unit: Duration) -> io::Result<()> {
        let fraction = u64::from(time.subsec_nanos() / unit.subsec_nanos());
        self.write(
            address,
            &[time.as_secs().to_ne_bytes(), fraction.to_ne_bytes()].concat(),
        )
    }
}

pub const NANOSECONDS: Duration = Duration::from_nanos(1);
pub const MICROSECONDS: Duration = Duration::from_micros(1);

pub fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| u64::from_ne_bytes(word))
}
