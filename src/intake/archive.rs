//! Tells archives by their first bytes, and feeds their entries to a collector.
//!
//! An archive's files land in a folder with the archive's own name, so they clash with nothing.

use std::cell::Cell;
use std::io::{self, Read, Seek};

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use tempfile::SpooledTempFile;
use zip::ZipArchive;
use zip::result::ZipError;

use super::clutter::has_extension;
use super::collector::{Collector, read_head};
use super::{IntakeError, Unusable, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Zip,
    Gzip,
    Tar,
    SevenZip,
}

impl Format {
    /// `None` for an ordinary file. Students rename archives, so content counts before the name.
    pub fn of(name: &str, head: &[u8]) -> Result<Option<Self>, Unusable> {
        const DOCUMENTS: &str = "docx docm dotx xlsx xlsm pptx ppsx vsdx odt ods odp odg pages \
            numbers key xps oxps epub xmind jar whl npz svgz";
        let unsupported = |kind| {
            let name = name.into();
            Err(Unusable::UnsupportedArchive { name, kind })
        };
        Ok(Some(match head {
            _ if has_extension(name, DOCUMENTS) => return Ok(None),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::SevenZip,
            [b'R', b'a', b'r', b'!', 0x1a, ..] => return unsupported("RAR"),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => return unsupported("tar.xz"),
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => return unsupported("bzip2"),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => return unsupported("Zstandard"),
            _ if head.get(257..262) == Some(b"ustar") && head.contains(&0) => Self::Tar,
            _ if has_extension(name, "rar") => return unsupported("RAR"),
            _ if has_extension(name, "zip") => Self::Zip,
            _ if has_extension(name, "gz tgz") => Self::Gzip,
            _ if has_extension(name, "7z") => Self::SevenZip,
            _ if has_extension(name, "tar") => Self::Tar,
            _ => return Ok(None),
        }))
    }

    pub fn unpack(
        self,
        path: &str,
        size: u64,
        data: &mut dyn Read,
        into: &mut Collector,
    ) -> Result<(), IntakeError> {
        limits::ARCHIVE_BYTES.check(size)?;
        match self {
            Self::Zip => unpack_zip(path, spool(path, data, into)?, into),
            Self::SevenZip => unpack_7z(path, spool(path, data, into)?, into),
            Self::Gzip => unpack_gzip(path, data, into),
            Self::Tar => {
                into.count_unpacked(size)?;
                unpack_tar(path, data, into)
            }
        }
    }
}

/// A copy that can seek, as zip and 7z need. A large one waits on disk.
fn spool(
    path: &str,
    data: &mut dyn Read,
    into: &mut Collector,
) -> Result<SpooledTempFile, IntakeError> {
    const IN_MEMORY_BYTES: usize = 4 << 20;
    let failed = |cause| IntakeError::reading(path, cause);
    let mut copy = SpooledTempFile::new(IN_MEMORY_BYTES);
    let mut bounded = data.take(limits::ARCHIVE_BYTES.most + 1);
    let size = io::copy(&mut bounded, &mut copy).map_err(failed)?;
    limits::ARCHIVE_BYTES.check(size)?;
    into.count_unpacked(size)?;
    copy.rewind().map_err(failed)?;
    Ok(copy)
}

pub fn zip_error(path: &str, error: ZipError) -> IntakeError {
    match error {
        ZipError::Io(cause) => IntakeError::reading(path, cause),
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            Unusable::Encrypted(path.into()).into()
        }
        other => IntakeError::damaged(path, other),
    }
}

fn unpack_zip(path: &str, data: impl Read + Seek, into: &mut Collector) -> Result<(), IntakeError> {
    let failed = |error| zip_error(path, error);
    let mut zip = ZipArchive::new(data).map_err(failed)?;
    if zip.has_duplicate_names() {
        return Err(IntakeError::damaged(path, "two entries have one name"));
    }
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(failed)?;
        let inner = into.admit(path, &entry.name().map_err(failed)?)?;
        if let Some(inner) = inner.filter(|_| !entry.is_dir()) {
            add_zip_entry(&mut zip, index, &inner, into)?;
        }
    }
    Ok(())
}

pub fn add_zip_entry(
    zip: &mut ZipArchive<impl Read + Seek>,
    index: usize,
    path: &str,
    into: &mut Collector,
) -> Result<(), IntakeError> {
    let mut entry = zip
        .by_index(index)
        .map_err(|error| zip_error(path, error))?;
    if entry.is_symlink() {
        return add_link(path, &mut entry, into);
    }
    into.file(path, entry.size(), &mut entry)
}

/// Zip and 7z store a link's target as its content.
fn add_link(path: &str, data: &mut dyn Read, into: &mut Collector) -> Result<(), IntakeError> {
    let target = read_head(data).map_err(|cause| IntakeError::reading(path, cause))?;
    Ok(into.link(path, &String::from_utf8_lossy(&target))?)
}

fn unpack_gzip(path: &str, data: &mut dyn Read, into: &mut Collector) -> Result<(), IntakeError> {
    let inner = match path.rsplit_once('.') {
        Some((stem, _)) if has_extension(path, "gz") && !stem.ends_with('/') => stem.to_owned(),
        _ => format!("{path}.tar"),
    };
    let mut unpacked = flate2::read::MultiGzDecoder::new(data).take(limits::UNPACKED_BYTES.most);
    let added = into.file(&inner, 0, &mut unpacked).and_then(|()| {
        // The checksum is at the very end.
        io::copy(&mut unpacked, &mut io::sink()).map_err(|cause| IntakeError::reading(path, cause))
    });
    let size = limits::UNPACKED_BYTES.most - unpacked.limit();
    into.count_unpacked(size + 1)?;
    added.map(drop)
}

/// A reader with an allowance that can be changed while another type owns the reader.
struct Rationed<'a>(&'a mut dyn Read, &'a Cell<u64>);

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let left = self.1.get().checked_sub(count as u64);
        (self.1).set(left.ok_or_else(|| io::Error::other("an entry's header is too long"))?);
        Ok(count)
    }
}

fn unpack_tar(path: &str, data: &mut dyn Read, into: &mut Collector) -> Result<(), IntakeError> {
    // The tar crate reads a header into memory, however long it says it is.
    const HEADER_BYTES: u64 = 1 << 20;
    let failed = |cause| IntakeError::reading(path, cause);
    let allowance = Cell::new(HEADER_BYTES);
    let mut tar = tar::Archive::new(Rationed(data, &allowance));
    for entry in tar.entries().map_err(failed)? {
        let mut entry = entry.map_err(failed)?;
        limits::UNPACKED_BYTES.check(entry.size())?;
        allowance.set(entry.size() + HEADER_BYTES);
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let Some(inner) = into.admit(path, &name)? else {
            continue;
        };
        let target = entry.link_name_bytes().unwrap_or_default();
        let target = String::from_utf8_lossy(&target).into_owned();
        let kind = entry.header().entry_type();
        if kind.is_symlink() {
            into.link(&inner, &target)?;
        } else if kind.is_hard_link() {
            let target = into.admit(path, &target)?;
            into.alias(&inner, target.unwrap_or_default());
        } else if kind.is_file() || kind.is_gnu_sparse() {
            into.file(&inner, entry.size(), &mut entry)?;
        }
    }
    Ok(())
}

fn unpack_7z(path: &str, data: impl Read + Seek, into: &mut Collector) -> Result<(), IntakeError> {
    const DICTIONARY_KB: usize = 80 << 10;
    let failed = |error| match error {
        sevenz_rust2::Error::Io(cause, _) => IntakeError::reading(path, cause),
        sevenz_rust2::Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
            Unusable::Encrypted(path.into()).into()
        }
        sevenz_rust2::Error::UnsupportedCompressionMethod(method) => {
            IntakeError::damaged(path, format!("{method} compression is not supported"))
        }
        sevenz_rust2::Error::Other(cause) => IntakeError::damaged(path, cause),
        other => IntakeError::damaged(path, other),
    };
    let mut reader = ArchiveReader::new_with_memory_limit(data, Password::empty(), DICTIONARY_KB)
        .map_err(failed)?;
    reader.set_thread_count(1);
    for entry in &reader.archive().files {
        into.count_unpacked(entry.size)?;
    }
    let mut added = Ok(());
    let decoded = reader.for_each_entries_with_decision(|entry, data| {
        added = add_7z_entry(path, entry, data, into);
        Ok(match added {
            Ok(()) => EntryDecision::Continue,
            Err(_) => EntryDecision::Stop,
        })
    });
    added.and(decoded.map_err(failed))
}

fn add_7z_entry(
    path: &str,
    entry: &sevenz_rust2::ArchiveEntry,
    data: &mut dyn Read,
    into: &mut Collector,
) -> Result<(), IntakeError> {
    let unix_kind = (entry.windows_attributes >> 16) & libc::S_IFMT;
    match into.admit(path, &entry.name)? {
        Some(inner) if unix_kind == libc::S_IFLNK => add_link(&inner, data, into),
        Some(inner) if !entry.is_directory => into.file(&inner, entry.size, data),
        _ => Ok(()),
    }
}
