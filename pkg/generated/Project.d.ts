/**
 * Where a project's file was found. A symbolic link counts where it stands, so a repository gains
 * nothing by linking to a file that is trusted.
 */
export type Project = {
    /**
     * The real path of the folder that the file configures.
     */
    folder: string;
    /**
     * The real path of the top of that folder's repository.
     */
    repository: string;
    /**
     * The path of the user's own file, which need not exist yet.
     */
    users_file: string;
};
