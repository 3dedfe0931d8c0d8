//! Which files a program may touch, as Landlock rules.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, PathBeneath, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope,
};
use rustix::fs::{Mode, OFlags};

const ABI: ABI = ABI::V6;

/// Not all of `/usr`: containers often keep a project in `/usr/src`.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/bin", "/lib", "/lib64", "/usr/bin", "/usr/include", "/usr/lib", "/usr/lib64", "/usr/libexec",
    "/usr/share", "/usr/local/bin", "/usr/local/include", "/usr/local/lib", "/usr/local/lib64",
    "/usr/local/libexec", "/nix/store", "/etc/ld.so.cache", "/etc/terminfo", "/dev/random",
    "/dev/urandom", "/dev/zero",
];

/// Debian keeps parts of these toolchains in `/etc`, under versioned names.
const TOOLCHAIN_SETTINGS: &[&str] = &["java", "python3"];

/// Open handles on all that a program may read and execute.
#[derive(Debug, Default)]
pub struct Readable(Vec<OwnedFd>);

impl Readable {
    /// The system's toolchain and `extra`, less whatever of `private` lies inside them.
    pub(super) fn new(extra: &[PathBuf], private: &[PathBuf]) -> Self {
        let settings = children(Path::new("/etc")).filter(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            TOOLCHAIN_SETTINGS
                .iter()
                .any(|prefix| name.starts_with(prefix))
        });
        let roots = SYSTEM
            .iter()
            .map(PathBuf::from)
            .chain(settings)
            .chain(extra.iter().cloned());
        let mut roots: Vec<PathBuf> = roots.filter_map(|root| root.canonicalize().ok()).collect();
        roots.sort();
        roots.dedup();
        let mut readable = Self::default();
        for root in roots {
            match root.is_file() {
                // Named by itself, so it is meant.
                true => readable.0.extend(handle(&root)),
                false => readable.add(&root, private),
            }
        }
        readable
    }

    /// Landlock only grants, so a folder that holds something private is granted piece by piece.
    fn add(&mut self, path: &Path, private: &[PathBuf]) {
        if !private.iter().any(|secret| secret.starts_with(path)) {
            self.0.extend(handle(path));
        } else if !private.iter().any(|secret| secret == path) {
            for child in children(path).filter(|child| !child.is_symlink()) {
                self.add(&child, private);
            }
        }
    }

    /// The rules for one run, which may also write to `scratch` and its terminal.
    pub(super) fn ruleset(&self, scratch: &Path, terminal: BorrowedFd) -> io::Result<OwnedFd> {
        let scratch = File::open(scratch)?;
        let devices: Vec<OwnedFd> = ["/dev/null", "/dev/tty"]
            .iter()
            .flat_map(|path| handle(path.as_ref()))
            .collect();
        let in_scratch = AccessFs::from_all(ABI)
            & !(AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::MakeSock);
        let on_devices = AccessFs::from_file(ABI) & !AccessFs::Execute;
        let grants = (self
            .0
            .iter()
            .map(|root| (root.as_fd(), AccessFs::from_read(ABI))))
        .chain(devices.iter().map(|device| (device.as_fd(), on_devices)))
        .chain([(terminal, on_devices), (scratch.as_fd(), in_scratch)])
        .map(|(file, access)| Ok(PathBeneath::new(file, access)));
        // Rights that an older kernel lacks are left out here. The seccomp policy covers them.
        let build = || -> Result<Option<OwnedFd>, RulesetError> {
            let ruleset = Ruleset::default()
                .handle_access(AccessFs::from_all(ABI))?
                .handle_access(AccessNet::from_all(ABI))?
                .scope(Scope::from_all(ABI))?;
            Ok(ruleset
                .create()?
                .add_rules::<_, _, _, RulesetError>(grants)?
                .into())
        };
        build()
            .map_err(io::Error::other)?
            .ok_or_else(|| io::Error::other("Landlock is not enforced"))
    }
}

fn handle(path: &Path) -> Option<OwnedFd> {
    rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}
