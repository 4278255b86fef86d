//! A result that is several posts: numbered files, or standard output with a separator line between posts.

use std::path::{Path, PathBuf};

use super::OutputWriter;
use crate::game::Error;
use crate::render::measure_post_length;

impl OutputWriter<'_> {
    /// Writes each of `post_texts`, and warns of any that is longer than `max_post_length`.
    pub(super) fn write_posts(
        &self,
        post_texts: &[String],
        max_post_length: usize,
    ) -> Result<(), Error> {
        match self.get_output_path() {
            Some(output_path) => self.write_post_files(output_path, post_texts)?,
            None => self.write_to_file_or_stdout(None, |writer| {
                for (post_text, post_number) in post_texts.iter().zip(1..) {
                    if post_number > 1 {
                        writeln!(
                            writer,
                            "\n-------- 8< -------- post {post_number} of {}\n",
                            post_texts.len()
                        )?;
                    }
                    writer.write_all(post_text.as_bytes())?;
                }
                Ok(())
            })?,
        }
        for (post_length, post_number) in
            post_texts.iter().map(|post_text| measure_post_length(post_text)).zip(1..)
        {
            if post_length > max_post_length {
                self.print_hint(&format!(
                    "Post {post_number} has {post_length} characters, as its code block cannot be cut. For a board, post a picture."
                ));
            }
        }
        Ok(())
    }

    fn write_post_files(&self, output_path: &Path, post_texts: &[String]) -> Result<(), Error> {
        let post_output_paths: Vec<_> = (1..=post_texts.len())
            .map(|post_number| self.get_post_path(output_path, post_number))
            .collect();
        post_output_paths
            .iter()
            .try_for_each(|post_path| self.require_replaceable_path(post_path))?;
        // The further posts of an earlier, longer result would be posted with the new ones.
        let stale_post_paths = (1..)
            .map(|post_number| self.get_post_path(output_path, post_number))
            .take_while(|post_path| {
                self.process_context.resolve_path(post_path).is_file()
                    && self.require_replaceable_path(post_path).is_ok()
            });
        for post_path in stale_post_paths.skip(post_texts.len()) {
            self.delete_or_back_up_file(&post_path)?;
        }
        for ((post_text, post_path), post_number) in
            post_texts.iter().zip(&post_output_paths).zip(1..)
        {
            let is_numbered = post_path != output_path;
            if is_numbered {
                self.delete_or_back_up_file(post_path)?;
            }
            self.write_to_file_or_stdout(Some(post_path), |writer| {
                writer.write_all(post_text.as_bytes())
            })?;
            if let Some(store) = self.process_context.store.as_ref().filter(|_| is_numbered) {
                // If this fails, the next report keeps a backup of the post, and nothing is lost.
                let _ =
                    store.save_post_hash(&self.process_context.resolve_path(post_path), post_text);
            }
            if post_texts.len() > 1 || is_numbered {
                self.print_hint(&format!(
                    "Post {post_number} of {} is in {}.",
                    post_texts.len(),
                    post_path.display()
                ));
            }
        }
        Ok(())
    }

    /// Deletes any earlier post at `post_path`. The user never named it, so another file there is kept.
    fn delete_or_back_up_file(&self, post_path: &Path) -> Result<(), Error> {
        let absolute_post_path = self.process_context.resolve_path(post_path);
        let is_earlier_post = self
            .process_context
            .store
            .as_ref()
            .zip(std::fs::read_to_string(&absolute_post_path).ok())
            .is_some_and(|(store, file_text)| {
                store.matches_saved_post_hash(&absolute_post_path, &file_text)
            });
        if is_earlier_post {
            std::fs::remove_file(absolute_post_path)
                .map_err(|io_error| Error::from_file_write_error(post_path, io_error))
        } else if absolute_post_path.is_file() {
            self.rename_to_backup(post_path)
        } else {
            Ok(())
        }
    }

    /// Returns `post-2.txt` for `post.txt` and the `post_number` 2. Only `--split` numbers the first
    /// post, so that a report that happens to be long still starts in the file that was asked for.
    fn get_post_path(&self, output_path: &Path, post_number: usize) -> PathBuf {
        if post_number == 1 && self.output_args.split.is_none() {
            return output_path.into();
        }
        let mut file_name = output_path.file_stem().unwrap_or_default().to_owned();
        file_name.push(format!("-{post_number}"));
        file_name.extend(
            output_path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]),
        );
        output_path.with_file_name(file_name)
    }

    /// Adds `.old` to the name of a file that is in the way. It could be the user's, so it is not deleted.
    pub(super) fn rename_to_backup(&self, existing_file_path: &Path) -> Result<(), Error> {
        let mut backup_path = existing_file_path.with_added_extension("old");
        while self.process_context.resolve_path(&backup_path).exists() {
            backup_path.add_extension("old");
        }
        self.require_replaceable_path(&backup_path)?;
        std::fs::rename(
            self.process_context.resolve_path(existing_file_path),
            self.process_context.resolve_path(&backup_path),
        )
        .map_err(|io_error| Error::from_file_write_error(existing_file_path, io_error))?;
        self.print_hint(&format!(
            "{} is not part of this result, and is now {}.",
            existing_file_path.display(),
            backup_path.display()
        ));
        Ok(())
    }
}
