//! The shell that runs lit's RUN lines.
