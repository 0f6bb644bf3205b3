"""What not every Python has or allows, with the newest that does. releases.slow.test.ts writes this file."""
# ruff: noqa: E501, W291

# A module or class, a release, and names.
NAMES = r"""
abc 3.14 update_abstractmethods
ast 3.11 Bytes NameConstant Num Str
ast 3.13 Ellipsis IntEnum auto contextmanager nullcontext
ast 3.14 Interpolation Match MatchAs MatchClass MatchMapping MatchOr MatchSequence MatchSingleton MatchStar MatchValue ParamSpec PyCF_OPTIMIZED_AST TemplateStr TryStar TypeAlias TypeVar TypeVarTuple compare match_case pattern type_param
asyncio 3.13 AbstractChildWatcher AbstractEventLoopPolicy DefaultEventLoopPolicy FastChildWatcher MultiLoopChildWatcher PidfdChildWatcher SafeChildWatcher ThreadedChildWatcher get_child_watcher open_unix_connection set_child_watcher start_unix_server
asyncio 3.14 Barrier BrokenBarrierError EventLoop FrameCallGraphEntry FutureCallGraph QueueShutDown Runner TaskGroup Timeout capture_call_graph create_eager_task_factory eager_task_factory format_call_graph future_add_to_awaited_by future_discard_from_awaited_by print_call_graph timeout timeout_at
asyncio 3.9 coroutine
asyncio.base_futures 3.11 get_ident
asyncio.constants 3.14 FLOW_CONTROL_HIGH_WATER_SSL_READ FLOW_CONTROL_HIGH_WATER_SSL_WRITE SSL_SHUTDOWN_TIMEOUT THREAD_JOIN_TIMEOUT
asyncio.coroutines 3.9 CoroWrapper coroutine logger
asyncio.events 3.13 AbstractEventLoopPolicy BaseDefaultEventLoopPolicy get_child_watcher set_child_watcher
asyncio.events 3.14 on_fork
asyncio.exceptions 3.14 BrokenBarrierError
asyncio.futures 3.14 future_add_to_awaited_by future_discard_from_awaited_by
asyncio.locks 3.14 Barrier
asyncio.queues 3.14 QueueShutDown
asyncio.runners 3.14 Runner
asyncio.selector_events 3.14 SC_IOV_MAX
asyncio.sslproto 3.14 AppProtocolState SSLAgainErrors SSLProtocolState add_flowcontrol_defaults
asyncio.streams 3.13 open_unix_connection start_unix_server
asyncio.tasks 3.14 create_eager_task_factory eager_task_factory
asyncio.timeouts 3.13 Optional Type final
asyncio.unix_events 3.13 AbstractChildWatcher BaseChildWatcher DefaultEventLoopPolicy FastChildWatcher MultiLoopChildWatcher PidfdChildWatcher SafeChildWatcher ThreadedChildWatcher
asyncio.unix_events 3.14 EventLoop can_use_pidfd waitstatus_to_exitcode
base64 3.11 test
base64 3.14 b32hexdecode b32hexencode z85decode z85encode
bdb 3.14 E contextmanager
binascii 3.9 a2b_hqx b2a_hqx rlecode_hqx rledecode_hqx
builtins 3.14 BaseExceptionGroup EncodingWarning ExceptionGroup PythonFinalizationError aiter anext
bz2 3.9 RLock
calendar 3.11 February January
calendar 3.14 APRIL AUGUST DECEMBER Day FEBRUARY IntEnum JANUARY JULY JUNE MARCH MAY Month NOVEMBER OCTOBER SEPTEMBER global_enum
cgitb 3.11 html_escape
class:AttributeError 3.14 name obj
class:BaseException 3.14 add_note
class:Counter 3.14 total
class:Decimal 3.14 from_number
class:Field 3.14 doc kw_only
class:Fraction 3.14 from_number is_integer
class:ImportError 3.14 name_from
class:IsolatedAsyncioTestCase 3.14 enterAsyncContext loop_factory
class:Logger 3.14 getChildren
class:NameError 3.14 name
class:ParamSpec 3.14 evaluate_default has_default
class:ParsingError 3.11 filename
class:ParsingError 3.14 combine
class:Path 3.11 link_to
class:Path 3.14 absolute chmod copy copy_into cwd exists expanduser from_uri glob group hardlink_to home info is_block_device is_char_device is_dir is_fifo is_file is_junction is_mount is_socket is_symlink iterdir lchmod lstat mkdir move move_into open owner read_bytes read_text readlink rename replace resolve rglob rmdir samefile stat symlink_to touch unlink walk write_bytes write_text
class:PurePath 3.14 anchor as_posix drive full_match is_absolute is_relative_to joinpath match name parent parents parts relative_to root stem suffix suffixes with_name with_segments with_stem with_suffix
class:Queue 3.14 shutdown
class:Random 3.14 binomialvariate
class:RawConfigParser 3.11 readfp
class:RegexFlag 3.11 TEMPLATE
class:SpooledTemporaryFile 3.14 detach read1 readinto readinto1
class:SpooledTemporaryFile 3.9 close closed fileno flush isatty readline readlines seek tell truncate writelines
class:SyntaxError 3.14 end_lineno end_offset
class:Template 3.14 get_identifiers is_valid
class:TestCase 3.11 assertAlmostEquals assertDictContainsSubset assertEquals assertNotAlmostEquals assertNotEquals assertNotRegexpMatches assertRaisesRegexp assertRegexpMatches assert_ failIf failIfAlmostEqual failIfEqual failUnless failUnlessAlmostEqual failUnlessEqual failUnlessRaises
class:TestCase 3.14 assertEndsWith assertHasAttr assertIsSubclass assertNoLogs assertNotEndsWith assertNotHasAttr assertNotIsSubclass assertNotStartsWith assertStartsWith enterClassContext enterContext
class:TestProgram 3.11 usageExit
class:TestResult 3.14 addDuration
class:TextWrapper 3.9 uspace x
class:Thread 3.13 native_id
class:TypeAliasType 3.14 evaluate_value
class:TypeVar 3.14 evaluate_bound evaluate_constraints evaluate_default has_default
class:TypeVarTuple 3.14 evaluate_default has_default
class:array 3.14 clear
class:auto 3.9 value
class:bytearray 3.14 resize
class:complex 3.14 from_number
class:date 3.14 strptime
class:datetime 3.13 strptime
class:float 3.14 from_number
class:int 3.14 bit_count is_integer
class:memoryview 3.14 count index
class:property 3.14 member
class:time 3.14 strptime
code 3.14 Quitter
codecs 3.14 unregister
codeop 3.14 PyCF_ALLOW_INCOMPLETE_INPUT PyCF_ONLY_AST
collections 3.14 heapq
collections 3.9 AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString Callable Collection Container Coroutine Generator Hashable ItemsView Iterable Iterator KeysView Mapping MappingView MutableMapping MutableSequence MutableSet Reversible Sequence Set Sized ValuesView
collections.abc 3.14 ABCMeta Buffer EllipsisType FunctionType GenericAlias abstractmethod async_generator bytearray_iterator bytes_iterator coroutine dict_itemiterator dict_items dict_keyiterator dict_keys dict_valueiterator dict_values framelocalsproxy generator list_iterator list_reverseiterator longrange_iterator mappingproxy range_iterator set_iterator str_iterator tuple_iterator zip_iterator
configparser 3.11 LegacyInterpolation SafeConfigParser
configparser 3.14 InvalidWriteError Iterable MultilineContinuationError UNNAMED_SECTION UnnamedSectionDisabledError
contextlib 3.14 AsyncContextDecorator aclosing chdir
copy 3.14 replace
copyreg 3.14 pickle_super pickle_union
csv 3.14 QUOTE_NOTNULL QUOTE_STRINGS
ctypes 3.13 BigEndianUnion LittleEndianUnion SIZEOF_TIME_T c_time_t
curses 3.13 BUTTON5_CLICKED BUTTON5_DOUBLE_CLICKED BUTTON5_PRESSED BUTTON5_RELEASED BUTTON5_TRIPLE_CLICKED has_extended_color_support
dataclasses 3.11 FunctionType GenericAlias
dataclasses 3.14 KW_ONLY recursive_repr
datetime 3.14 UTC
dbm 3.13 ndbm
decimal 3.14 IEEEContext IEEE_CONTEXT_MAX_BITS
dis 3.11 FORMAT_VALUE FORMAT_VALUE_CONVERTERS MAKE_FUNCTION MAKE_FUNCTION_FLAGS hasnargs spec_op specialized
dis 3.13 LOAD_CONST RETURN_CONST
dis 3.14 ArgResolver BINARY_OP CACHE CALL_INTRINSIC_1 CALL_INTRINSIC_2 CONTAINS_OP CONVERT_VALUE END_ASYNC_FOR ENTER_EXECUTOR FOR_ITER FUNCTION_ATTR_FLAGS Formatter IS_OP JUMP_BACKWARD LOAD_ATTR LOAD_COMMON_CONSTANT LOAD_FAST_BORROW_LOAD_FAST_BORROW LOAD_FAST_LOAD_FAST LOAD_GLOBAL LOAD_SMALL_INT LOAD_SPECIAL LOAD_SUPER_ATTR Positions SEND SET_FUNCTION_ATTRIBUTE STORE_FAST_LOAD_FAST STORE_FAST_STORE_FAST UNKNOWN deoptmap get_executor hasarg hasexc hasjump main name op print_instructions
distutils.sysconfig 3.11 is_python_build is_virtual_environment partial sysconfig_init_posix sysconfig_parse_config_h
doctest 3.14 ANSIColors IncrementalNewlineDecoder can_colorize
email.contentmanager 3.9 maintype subtype typ
email.errors 3.14 InvalidDateDefect
email.feedparser 3.14 boundaryendRE
email.generator 3.13 NEWLINE_WITHOUT_FWSP_BYTES
email.headerregistry 3.13 ReferencesHeader
email.message 3.11 Policy
email.policy 3.14 validate_header_name
email.quoprimime 3.9 c
email.utils 3.11 Charset
enum 3.11 reduce
enum 3.13 partial
enum 3.14 CONFORM CONTINUOUS EJECT EnumCheck EnumDict EnumType FlagBoundary KEEP NAMED_FLAGS ReprEnum STRICT StrEnum UNIQUE bin global_enum global_enum_repr global_flag_repr global_str member nonmember pickle_by_enum_name pickle_by_global_name property show_flag_values verify
errno 3.14 EHWPOISON
faulthandler 3.14 dump_c_stack
fcntl 3.13 FICLONE FICLONERANGE F_EXLCK F_SHLCK LOCK_MAND LOCK_READ LOCK_RW LOCK_WRITE
fcntl 3.14 F_ADD_SEALS F_GETOWN_EX F_GETPIPE_SZ F_GET_FILE_RW_HINT F_GET_RW_HINT F_GET_SEALS F_OWNER_PGRP F_OWNER_PID F_OWNER_TID F_SEAL_FUTURE_WRITE F_SEAL_GROW F_SEAL_SEAL F_SEAL_SHRINK F_SEAL_WRITE F_SETOWN_EX F_SETPIPE_SZ F_SET_FILE_RW_HINT F_SET_RW_HINT I_ATMARK I_CANPUT I_CKBAND I_FDINSERT I_FIND I_FLUSH I_FLUSHBAND I_GETBAND I_GETCLTIME I_GETSIG I_GRDOPT I_GWROPT I_LINK I_LIST I_LOOK I_NREAD I_PEEK I_PLINK I_POP I_PUNLINK I_PUSH I_RECVFD I_SENDFD I_SETCLTIME I_SETSIG I_SRDOPT I_STR I_SWROPT I_UNLINK RWH_WRITE_LIFE_EXTREME RWH_WRITE_LIFE_LONG RWH_WRITE_LIFE_MEDIUM RWH_WRITE_LIFE_NONE RWH_WRITE_LIFE_NOT_SET RWH_WRITE_LIFE_SHORT
fnmatch 3.14 filterfalse
fractions 3.13 Decimal
functools 3.14 MappingProxyType MethodType Placeholder UnionType itemgetter
genericpath 3.14 ALLOW_MISSING isdevdrive isjunction islink lexists
gettext 3.9 bind_textdomain_codeset ldgettext ldngettext lgettext lngettext
glob 3.14 translate
graphlib 3.14 GenericAlias
gzip 3.14 READ_BUFFER_SIZE
hashlib 3.13 pbkdf2_hmac scrypt
hashlib 3.14 file_digest
heapq 3.14 heapify_max heappop_max heappush_max heappushpop_max heapreplace_max
html.parser 3.14 attr_charref commentabruptclose endtagopen html5_entities incomplete_charref locatetagend
http 3.14 HTTPMethod StrEnum
http.client 3.14 CONTENT_TOO_LARGE RANGE_NOT_SATISFIABLE UNPROCESSABLE_CONTENT URI_TOO_LONG
http.client 3.9 MAXAMOUNT
http.cookiejar 3.14 HEADER_JOIN_TOKEN_RE HTTPONLY_ATTR HTTPONLY_PREFIX NETSCAPE_HEADER_TEXT NETSCAPE_MAGIC_RGX
http.cookiejar 3.9 month vals_sorted_by_key
http.server 3.14 HTTPSServer ThreadingHTTPSServer
imaplib 3.14 Idler
importlib 3.11 find_loader
importlib.abc 3.11 Finder Traversable TraversableResources
importlib.abc 3.13 ResourceReader
importlib.abc 3.9 Protocol runtime_checkable
importlib.machinery 3.13 DEBUG_BYTECODE_SUFFIXES OPTIMIZED_BYTECODE_SUFFIXES
importlib.machinery 3.14 AppleFrameworkLoader NamespaceLoader
importlib.metadata 3.11 Deprecated DeprecatedList DeprecatedTuple SelectableGroups Union
importlib.metadata 3.14 Any DeprecatedNonAbstract EntryPoints FreezableDefaultDict Iterable List Lookup Mapping Match Optional PackageMetadata Pair Sectioned Set SimplePath always_iterable annotations cast method_cache packages_distributions pass_none unique_everseen
importlib.metadata 3.9 ConfigParser
importlib.resources 3.11 Resource
importlib.resources 3.14 Anchor ResourceReader
importlib.resources 3.9 BinaryIO BytesIO ContextManager Iterable ModuleType Optional Path ResourceLoader TextIO TextIOWrapper Union cast contextmanager import_module suppress
importlib.util 3.11 contextmanager module_for_loader set_loader set_package
importlib.util 3.14 Loader
inspect 3.14 AGEN_CLOSED AGEN_CREATED AGEN_RUNNING AGEN_SUSPENDED BufferFlags CO_HAS_DOCSTRING CO_METHOD Format ForwardRef get_annotations getasyncgenlocals getasyncgenstate getmembers_static iskeyword ismethodwrapper ispackage make_weakref markcoroutinefunction
inspect 3.9 ArgSpec formatargspec getargspec k mod_dict v
io 3.14 GenericAlias Reader Writer text_encoding
io 3.9 OpenWrapper
itertools 3.14 batched pairwise
json.decoder 3.14 HEXDIGITS
json.encoder 3.9 i
json.tool 3.11 Path
json.tool 3.14 can_colorize get_theme
locale 3.11 format resetlocale
locale 3.14 getencoding localize
locale 3.9 k v
logging 3.14 GenericAlias getHandlerByName getHandlerNames getLevelNamesMapping logAsyncioTasks
logging.handlers 3.11 ST_DEV ST_INO ST_MTIME
math 3.14 cbrt exp2 fma sumprod
mimetypes 3.14 guess_file_type
mmap 3.13 MAP_32BIT
mmap 3.14 MADV_FREE MADV_SOFT_OFFLINE MAP_NORESERVE MAP_POPULATE MAP_STACK
modulefinder 3.9 EXTENDED_ARG IMPORT_NAME LOAD_CONST STORE_GLOBAL STORE_NAME STORE_OPS
multiprocessing.connection 3.11 CHALLENGE FAILURE WELCOME
multiprocessing.managers 3.13 SharedMemoryManager SharedMemoryServer
multiprocessing.managers 3.14 SetProxy
multiprocessing.managers 3.9 view_type view_types
multiprocessing.process 3.9 name signum
multiprocessing.reduction 3.13 ACKNOWLEDGE
multiprocessing.resource_tracker 3.13 ReentrantCallError cleanup_noop deque
multiprocessing.util 3.14 WARNING warn
ntpath 3.14 ALLOW_MISSING isdevdrive isjunction isreserved splitroot
opcode 3.11 hasnargs
opcode 3.14 MIN_INSTRUMENTED_OPCODE hasarg hasexc hasjump i m op
operator 3.14 call is_none is_not_none
optparse 3.13 gettext
os 3.11 MFD_ALLOW_SEALING MFD_CLOEXEC MFD_HUGETLB MFD_HUGE_16GB MFD_HUGE_16MB MFD_HUGE_1GB MFD_HUGE_1MB MFD_HUGE_256MB MFD_HUGE_2GB MFD_HUGE_2MB MFD_HUGE_32MB MFD_HUGE_512KB MFD_HUGE_512MB MFD_HUGE_64KB MFD_HUGE_8MB MFD_HUGE_MASK MFD_HUGE_SHIFT P_PIDFD copy_file_range memfd_create pidfd_open
os 3.13 CLONE_FILES CLONE_FS CLONE_NEWIPC CLONE_NEWNET CLONE_NEWNS CLONE_NEWPID CLONE_NEWUSER CLONE_NEWUTS CLONE_SIGHAND CLONE_SYSVSEM CLONE_THREAD CLONE_VM EFD_CLOEXEC EFD_NONBLOCK EFD_SEMAPHORE GRND_NONBLOCK GRND_RANDOM O_FSYNC POSIX_SPAWN_CLOSE POSIX_SPAWN_DUP2 POSIX_SPAWN_OPEN RTLD_DEEPBIND SEEK_DATA SEEK_HOLE SPLICE_F_MORE SPLICE_F_MOVE SPLICE_F_NONBLOCK TFD_CLOEXEC TFD_NONBLOCK TFD_TIMER_ABSTIME XATTR_CREATE XATTR_REPLACE XATTR_SIZE_MAX eventfd eventfd_read eventfd_write forkpty getegid geteuid getgrouplist getgroups getrandom getresgid getresuid getxattr initgroups lchown link listxattr mkfifo mknod nice openpty pipe2 posix_fallocate posix_spawn posix_spawnp preadv pwritev removexattr sched_get_priority_max sched_get_priority_min sched_getaffinity sched_getparam sched_getscheduler sched_param sched_rr_get_interval sched_setaffinity sched_setparam sched_setscheduler sendfile setegid seteuid setgroups setns setpriority setresgid setresuid setxattr splice timerfd_create timerfd_gettime timerfd_gettime_ns timerfd_settime timerfd_settime_ns unshare
os 3.14 O_EXEC O_SEARCH O_TTY_INIT RWF_APPEND RWF_DSYNC RWF_HIPRI RWF_NOWAIT RWF_SYNC SCHED_DEADLINE grantpt login_tty posix_openpt process_cpu_count ptsname readinto reload_environ unlockpt
os.path 3.14 ALLOW_MISSING isdevdrive isjunction splitroot
pathlib 3.11 S_ISLNK attrgetter urlquote_from_bytes
pathlib 3.14 DirEntryInfo E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EADV EAFNOSUPPORT EAGAIN EALREADY EBADE EBADF EBADFD EBADMSG EBADR EBADRQC EBADSLT EBFONT EBUSY ECANCELED ECHILD ECHRNG ECOMM ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDEADLOCK EDESTADDRREQ EDOM EDOTDOT EDQUOT EEXIST EFAULT EFBIG EHOSTDOWN EHOSTUNREACH EHWPOISON EIDRM EILSEQ EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR EISNAM EKEYEXPIRED EKEYREJECTED EKEYREVOKED EL2HLT EL2NSYNC EL3HLT EL3RST ELIBACC ELIBBAD ELIBEXEC ELIBMAX ELIBSCN ELNRNG ELOOP EMEDIUMTYPE EMFILE EMLINK EMSGSIZE EMULTIHOP ENAMETOOLONG ENAVAIL ENETDOWN ENETRESET ENETUNREACH ENFILE ENOANO ENOBUFS ENOCSI ENODATA ENODEV ENOENT ENOEXEC ENOKEY ENOLCK ENOLINK ENOMEDIUM ENOMEM ENOMSG ENONET ENOPKG ENOPROTOOPT ENOSPC ENOSR ENOSTR ENOSYS ENOTBLK ENOTCONN ENOTDIR ENOTEMPTY ENOTNAM ENOTRECOVERABLE ENOTSOCK ENOTSUP ENOTTY ENOTUNIQ ENXIO EOPNOTSUPP EOVERFLOW EOWNERDEAD EPERM EPFNOSUPPORT EPIPE EPROTO EPROTONOSUPPORT EPROTOTYPE ERANGE EREMCHG EREMOTE EREMOTEIO ERESTART ERFKILL EROFS ESHUTDOWN ESOCKTNOSUPPORT ESPIPE ESRCH ESRMNT ESTALE ESTRPIPE ETIME ETIMEDOUT ETOOMANYREFS ETXTBSY EUCLEAN EUNATCH EUSERS EWOULDBLOCK EXDEV EXFULL PathInfo S_ISBLK S_ISCHR S_ISDIR S_ISFIFO S_ISREG S_ISSOCK Sequence UnsupportedOperation chain copy_info copyfile2 copyfileobj ensure_different_files ensure_distinct_paths errorcode grp magic_open pwd
pathlib 3.9 supports_symlinks
pdb 3.11 Union getsourcelines
pdb 3.14 CodeType ExitStack attach closing contextmanager deprecated exit_with_permission_help_text find_first_executable_line get_default_backend parse_args set_default_backend set_trace_async
pickle 3.11 PyStringMap
pickle 3.13 islice
pickle 3.14 batched
pkgutil 3.11 ImpImporter ImpLoader
pkgutil 3.13 ModuleType find_loader get_loader
platform 3.14 AndroidVer IOSVersionInfo android_ver freedesktop_os_release invalidate_caches ios_ver
posix 3.11 MFD_ALLOW_SEALING MFD_CLOEXEC MFD_HUGETLB MFD_HUGE_16GB MFD_HUGE_16MB MFD_HUGE_1GB MFD_HUGE_1MB MFD_HUGE_256MB MFD_HUGE_2GB MFD_HUGE_2MB MFD_HUGE_32MB MFD_HUGE_512KB MFD_HUGE_512MB MFD_HUGE_64KB MFD_HUGE_8MB MFD_HUGE_MASK MFD_HUGE_SHIFT P_PIDFD copy_file_range memfd_create pidfd_open
posix 3.13 CLONE_FILES CLONE_FS CLONE_NEWIPC CLONE_NEWNET CLONE_NEWNS CLONE_NEWPID CLONE_NEWUSER CLONE_NEWUTS CLONE_SIGHAND CLONE_SYSVSEM CLONE_THREAD CLONE_VM EFD_CLOEXEC EFD_NONBLOCK EFD_SEMAPHORE GRND_NONBLOCK GRND_RANDOM O_FSYNC POSIX_SPAWN_CLOSE POSIX_SPAWN_DUP2 POSIX_SPAWN_OPEN RTLD_DEEPBIND SEEK_DATA SEEK_HOLE SPLICE_F_MORE SPLICE_F_MOVE SPLICE_F_NONBLOCK TFD_CLOEXEC TFD_NONBLOCK TFD_TIMER_ABSTIME XATTR_CREATE XATTR_REPLACE XATTR_SIZE_MAX eventfd eventfd_read eventfd_write forkpty getegid geteuid getgrouplist getgroups getrandom getresgid getresuid getxattr initgroups lchown link listxattr mkfifo mknod nice openpty pipe2 posix_fallocate posix_spawn posix_spawnp preadv pwritev removexattr sched_get_priority_max sched_get_priority_min sched_getaffinity sched_getparam sched_getscheduler sched_param sched_rr_get_interval sched_setaffinity sched_setparam sched_setscheduler sendfile setegid seteuid setgroups setns setpriority setresgid setresuid setxattr splice timerfd_create timerfd_gettime timerfd_gettime_ns timerfd_settime timerfd_settime_ns unshare
posix 3.14 O_EXEC O_SEARCH O_TTY_INIT RWF_APPEND RWF_DSYNC RWF_HIPRI RWF_NOWAIT RWF_SYNC SCHED_DEADLINE grantpt login_tty posix_openpt ptsname readinto unlockpt
posixpath 3.14 ALLOW_MISSING isdevdrive isjunction splitroot
pstats 3.13 Dict
pstats 3.14 StrEnum
pstats 3.9 Enum
pty 3.13 master_open slave_open
pty 3.14 close setraw tcgetattr tcsetattr waitpid
pyclbr 3.9 DEDENT NAME OP
pydoc 3.14 Format get_pager parentname pipe_pager plain_pager tempfile_pager tty_pager
queue 3.14 ShutDown
random 3.14 binomialvariate main
re 3.11 T TEMPLATE template
re 3.14 NOFLAG PatternError
readline 3.13 backend
runpy 3.14 ModuleType
runpy 3.9 get_importer read_code
sched 3.14 count
select 3.11 EPOLLEXCLUSIVE
select 3.13 EPOLLERR EPOLLET EPOLLHUP EPOLLIN EPOLLMSG EPOLLONESHOT EPOLLOUT EPOLLPRI EPOLLRDBAND EPOLLRDHUP EPOLLRDNORM EPOLLWRBAND EPOLLWRNORM EPOLL_CLOEXEC epoll
selectors 3.13 EpollSelector
shelve 3.14 DEFAULT_PROTOCOL
shlex 3.13 deque
shutil 3.13 ExecError
shutil 3.9 getgrnam getpwnam
signal 3.11 pidfd_send_signal
signal 3.13 SIGCLD alarm pthread_kill setitimer
signal 3.14 SIGSTKFLT
site 3.14 gethistoryfile register_readline
smtpd 3.9 MailmanProxy
socket 3.11 AF_BLUETOOTH AF_QIPCRTR BDADDR_ANY BDADDR_LOCAL BTPROTO_HCI BTPROTO_L2CAP BTPROTO_RFCOMM BTPROTO_SCO CAN_BCM_CAN_FD_FRAME CAN_J1939 HCI_DATA_DIR HCI_FILTER HCI_TIME_STAMP J1939_EE_INFO_NONE J1939_EE_INFO_TX_ABORT J1939_FILTER_MAX J1939_IDLE_ADDR J1939_MAX_UNICAST_ADDR J1939_NLA_BYTES_ACKED J1939_NLA_PAD J1939_NO_ADDR J1939_NO_NAME J1939_NO_PGN J1939_PGN_ADDRESS_CLAIMED J1939_PGN_ADDRESS_COMMANDED J1939_PGN_MAX J1939_PGN_PDU1_MAX J1939_PGN_REQUEST SCM_J1939_DEST_ADDR SCM_J1939_DEST_NAME SCM_J1939_ERRQUEUE SCM_J1939_PRIO SOL_HCI SO_J1939_ERRQUEUE SO_J1939_FILTER SO_J1939_PROMISC SO_J1939_SEND_PRIO
socket 3.13 AF_ALG AF_CAN AF_NETLINK AF_TIPC AF_UNIX AF_VSOCK ALG_OP_DECRYPT ALG_OP_ENCRYPT ALG_OP_SIGN ALG_OP_VERIFY ALG_SET_AEAD_ASSOCLEN ALG_SET_AEAD_AUTHSIZE ALG_SET_IV ALG_SET_KEY ALG_SET_OP ALG_SET_PUBKEY CAN_BCM CAN_BCM_RX_ANNOUNCE_RESUME CAN_BCM_RX_CHANGED CAN_BCM_RX_CHECK_DLC CAN_BCM_RX_DELETE CAN_BCM_RX_FILTER_ID CAN_BCM_RX_NO_AUTOTIMER CAN_BCM_RX_READ CAN_BCM_RX_RTR_FRAME CAN_BCM_RX_SETUP CAN_BCM_RX_STATUS CAN_BCM_RX_TIMEOUT CAN_BCM_SETTIMER CAN_BCM_STARTTIMER CAN_BCM_TX_ANNOUNCE CAN_BCM_TX_COUNTEVT CAN_BCM_TX_CP_CAN_ID CAN_BCM_TX_DELETE CAN_BCM_TX_EXPIRED CAN_BCM_TX_READ CAN_BCM_TX_RESET_MULTI_IDX CAN_BCM_TX_SEND CAN_BCM_TX_SETUP CAN_BCM_TX_STATUS CAN_EFF_FLAG CAN_EFF_MASK CAN_ERR_FLAG CAN_ERR_MASK CAN_ISOTP CAN_RAW CAN_RAW_ERR_FILTER CAN_RAW_FD_FRAMES CAN_RAW_FILTER CAN_RAW_JOIN_FILTERS CAN_RAW_LOOPBACK CAN_RAW_RECV_OWN_MSGS CAN_RTR_FLAG CAN_SFF_MASK IOCTL_VM_SOCKETS_GET_LOCAL_CID IPPROTO_SCTP NETLINK_CRYPTO NETLINK_DNRTMSG NETLINK_FIREWALL NETLINK_IP6_FW NETLINK_NFLOG NETLINK_ROUTE NETLINK_USERSOCK NETLINK_XFRM NI_IDN PACKET_BROADCAST PACKET_FASTROUTE PACKET_HOST PACKET_LOOPBACK PACKET_MULTICAST PACKET_OTHERHOST PACKET_OUTGOING PF_CAN SOL_ALG SOL_CAN_BASE SOL_CAN_RAW SOL_TIPC SO_REUSEADDR SO_REUSEPORT SO_VM_SOCKETS_BUFFER_MAX_SIZE SO_VM_SOCKETS_BUFFER_MIN_SIZE SO_VM_SOCKETS_BUFFER_SIZE TIPC_ADDR_ID TIPC_ADDR_NAME TIPC_ADDR_NAMESEQ TIPC_CFG_SRV TIPC_CLUSTER_SCOPE TIPC_CONN_TIMEOUT TIPC_CRITICAL_IMPORTANCE TIPC_DEST_DROPPABLE TIPC_HIGH_IMPORTANCE TIPC_IMPORTANCE TIPC_LOW_IMPORTANCE TIPC_MEDIUM_IMPORTANCE TIPC_NODE_SCOPE TIPC_PUBLISHED TIPC_SRC_DROPPABLE TIPC_SUBSCR_TIMEOUT TIPC_SUB_CANCEL TIPC_SUB_PORTS TIPC_SUB_SERVICE TIPC_TOP_SRV TIPC_WAIT_FOREVER TIPC_WITHDRAWN TIPC_ZONE_SCOPE VMADDR_CID_ANY VMADDR_CID_HOST VMADDR_PORT_ANY VM_SOCKETS_INVALID_VERSION sethostname
socket 3.14 ETHERTYPE_ARP ETHERTYPE_IP ETHERTYPE_IPV6 ETHERTYPE_VLAN ETH_P_ALL IPPROTO_MAX IPPROTO_MPTCP IPV6_DONTFRAG IPV6_PATHMTU IPV6_RECVERR IPV6_RECVPATHMTU IP_ADD_SOURCE_MEMBERSHIP IP_BIND_ADDRESS_NO_PORT IP_BLOCK_SOURCE IP_DROP_SOURCE_MEMBERSHIP IP_FREEBIND IP_PKTINFO IP_RECVERR IP_RECVORIGDSTADDR IP_RECVTOS IP_RECVTTL IP_UNBLOCK_SOURCE SOL_RDS SO_BINDTOIFINDEX SO_INCOMING_CPU TCP_CC_INFO TCP_FASTOPEN_CONNECT TCP_FASTOPEN_KEY TCP_FASTOPEN_NO_COOKIE TCP_INQ TCP_MD5SIG TCP_MD5SIG_EXT TCP_NOTSENT_LOWAT TCP_QUEUE_SEQ TCP_REPAIR TCP_REPAIR_OPTIONS TCP_REPAIR_QUEUE TCP_REPAIR_WINDOW TCP_SAVED_SYN TCP_SAVE_SYN TCP_THIN_DUPACK TCP_THIN_LINEAR_TIMEOUTS TCP_TIMESTAMP TCP_TX_DELAY TCP_ULP TCP_ZEROCOPY_RECEIVE
socketserver 3.13 ForkingUnixDatagramServer ForkingUnixStreamServer ThreadingUnixDatagramServer ThreadingUnixStreamServer UnixDatagramServer UnixStreamServer
sqlite3 3.11 enable_shared_cache
sqlite3 3.13 version version_info
sqlite3 3.14 Blob LEGACY_TRANSACTION_CONTROL SQLITE_ABORT SQLITE_ABORT_ROLLBACK SQLITE_AUTH SQLITE_AUTH_USER SQLITE_BUSY SQLITE_BUSY_RECOVERY SQLITE_BUSY_SNAPSHOT SQLITE_BUSY_TIMEOUT SQLITE_CANTOPEN SQLITE_CANTOPEN_CONVPATH SQLITE_CANTOPEN_DIRTYWAL SQLITE_CANTOPEN_FULLPATH SQLITE_CANTOPEN_ISDIR SQLITE_CANTOPEN_NOTEMPDIR SQLITE_CANTOPEN_SYMLINK SQLITE_CONSTRAINT SQLITE_CONSTRAINT_CHECK SQLITE_CONSTRAINT_COMMITHOOK SQLITE_CONSTRAINT_FOREIGNKEY SQLITE_CONSTRAINT_FUNCTION SQLITE_CONSTRAINT_NOTNULL SQLITE_CONSTRAINT_PINNED SQLITE_CONSTRAINT_PRIMARYKEY SQLITE_CONSTRAINT_ROWID SQLITE_CONSTRAINT_TRIGGER SQLITE_CONSTRAINT_UNIQUE SQLITE_CONSTRAINT_VTAB SQLITE_CORRUPT SQLITE_CORRUPT_INDEX SQLITE_CORRUPT_SEQUENCE SQLITE_CORRUPT_VTAB SQLITE_DBCONFIG_DEFENSIVE SQLITE_DBCONFIG_DQS_DDL SQLITE_DBCONFIG_DQS_DML SQLITE_DBCONFIG_ENABLE_FKEY SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION SQLITE_DBCONFIG_ENABLE_QPSG SQLITE_DBCONFIG_ENABLE_TRIGGER SQLITE_DBCONFIG_ENABLE_VIEW SQLITE_DBCONFIG_LEGACY_ALTER_TABLE SQLITE_DBCONFIG_LEGACY_FILE_FORMAT SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE SQLITE_DBCONFIG_RESET_DATABASE SQLITE_DBCONFIG_TRIGGER_EQP SQLITE_DBCONFIG_TRUSTED_SCHEMA SQLITE_DBCONFIG_WRITABLE_SCHEMA SQLITE_EMPTY SQLITE_ERROR SQLITE_ERROR_MISSING_COLLSEQ SQLITE_ERROR_RETRY SQLITE_ERROR_SNAPSHOT SQLITE_FORMAT SQLITE_FULL SQLITE_INTERNAL SQLITE_INTERRUPT SQLITE_IOERR SQLITE_IOERR_ACCESS SQLITE_IOERR_AUTH SQLITE_IOERR_BEGIN_ATOMIC SQLITE_IOERR_BLOCKED SQLITE_IOERR_CHECKRESERVEDLOCK SQLITE_IOERR_CLOSE SQLITE_IOERR_COMMIT_ATOMIC SQLITE_IOERR_CONVPATH SQLITE_IOERR_CORRUPTFS SQLITE_IOERR_DATA SQLITE_IOERR_DELETE SQLITE_IOERR_DELETE_NOENT SQLITE_IOERR_DIR_CLOSE SQLITE_IOERR_DIR_FSYNC SQLITE_IOERR_FSTAT SQLITE_IOERR_FSYNC SQLITE_IOERR_GETTEMPPATH SQLITE_IOERR_LOCK SQLITE_IOERR_MMAP SQLITE_IOERR_NOMEM SQLITE_IOERR_RDLOCK SQLITE_IOERR_READ SQLITE_IOERR_ROLLBACK_ATOMIC SQLITE_IOERR_SEEK SQLITE_IOERR_SHMLOCK SQLITE_IOERR_SHMMAP SQLITE_IOERR_SHMOPEN SQLITE_IOERR_SHMSIZE SQLITE_IOERR_SHORT_READ SQLITE_IOERR_TRUNCATE SQLITE_IOERR_UNLOCK SQLITE_IOERR_VNODE SQLITE_IOERR_WRITE SQLITE_LIMIT_ATTACHED SQLITE_LIMIT_COLUMN SQLITE_LIMIT_COMPOUND_SELECT SQLITE_LIMIT_EXPR_DEPTH SQLITE_LIMIT_FUNCTION_ARG SQLITE_LIMIT_LENGTH SQLITE_LIMIT_LIKE_PATTERN_LENGTH SQLITE_LIMIT_SQL_LENGTH SQLITE_LIMIT_TRIGGER_DEPTH SQLITE_LIMIT_VARIABLE_NUMBER SQLITE_LIMIT_VDBE_OP SQLITE_LIMIT_WORKER_THREADS SQLITE_LOCKED SQLITE_LOCKED_SHAREDCACHE SQLITE_LOCKED_VTAB SQLITE_MISMATCH SQLITE_MISUSE SQLITE_NOLFS SQLITE_NOMEM SQLITE_NOTADB SQLITE_NOTFOUND SQLITE_NOTICE SQLITE_NOTICE_RECOVER_ROLLBACK SQLITE_NOTICE_RECOVER_WAL SQLITE_OK_LOAD_PERMANENTLY SQLITE_OK_SYMLINK SQLITE_PERM SQLITE_PROTOCOL SQLITE_RANGE SQLITE_READONLY SQLITE_READONLY_CANTINIT SQLITE_READONLY_CANTLOCK SQLITE_READONLY_DBMOVED SQLITE_READONLY_DIRECTORY SQLITE_READONLY_RECOVERY SQLITE_READONLY_ROLLBACK SQLITE_ROW SQLITE_SCHEMA SQLITE_TOOBIG SQLITE_WARNING SQLITE_WARNING_AUTOINDEX
sqlite3 3.9 OptimizedUnicode
sqlite3.dbapi2 3.11 enable_shared_cache
sqlite3.dbapi2 3.13 version version_info
sqlite3.dbapi2 3.14 Blob LEGACY_TRANSACTION_CONTROL SQLITE_ABORT SQLITE_ABORT_ROLLBACK SQLITE_AUTH SQLITE_AUTH_USER SQLITE_BUSY SQLITE_BUSY_RECOVERY SQLITE_BUSY_SNAPSHOT SQLITE_BUSY_TIMEOUT SQLITE_CANTOPEN SQLITE_CANTOPEN_CONVPATH SQLITE_CANTOPEN_DIRTYWAL SQLITE_CANTOPEN_FULLPATH SQLITE_CANTOPEN_ISDIR SQLITE_CANTOPEN_NOTEMPDIR SQLITE_CANTOPEN_SYMLINK SQLITE_CONSTRAINT SQLITE_CONSTRAINT_CHECK SQLITE_CONSTRAINT_COMMITHOOK SQLITE_CONSTRAINT_FOREIGNKEY SQLITE_CONSTRAINT_FUNCTION SQLITE_CONSTRAINT_NOTNULL SQLITE_CONSTRAINT_PINNED SQLITE_CONSTRAINT_PRIMARYKEY SQLITE_CONSTRAINT_ROWID SQLITE_CONSTRAINT_TRIGGER SQLITE_CONSTRAINT_UNIQUE SQLITE_CONSTRAINT_VTAB SQLITE_CORRUPT SQLITE_CORRUPT_INDEX SQLITE_CORRUPT_SEQUENCE SQLITE_CORRUPT_VTAB SQLITE_DBCONFIG_DEFENSIVE SQLITE_DBCONFIG_DQS_DDL SQLITE_DBCONFIG_DQS_DML SQLITE_DBCONFIG_ENABLE_FKEY SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION SQLITE_DBCONFIG_ENABLE_QPSG SQLITE_DBCONFIG_ENABLE_TRIGGER SQLITE_DBCONFIG_ENABLE_VIEW SQLITE_DBCONFIG_LEGACY_ALTER_TABLE SQLITE_DBCONFIG_LEGACY_FILE_FORMAT SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE SQLITE_DBCONFIG_RESET_DATABASE SQLITE_DBCONFIG_TRIGGER_EQP SQLITE_DBCONFIG_TRUSTED_SCHEMA SQLITE_DBCONFIG_WRITABLE_SCHEMA SQLITE_EMPTY SQLITE_ERROR SQLITE_ERROR_MISSING_COLLSEQ SQLITE_ERROR_RETRY SQLITE_ERROR_SNAPSHOT SQLITE_FORMAT SQLITE_FULL SQLITE_INTERNAL SQLITE_INTERRUPT SQLITE_IOERR SQLITE_IOERR_ACCESS SQLITE_IOERR_AUTH SQLITE_IOERR_BEGIN_ATOMIC SQLITE_IOERR_BLOCKED SQLITE_IOERR_CHECKRESERVEDLOCK SQLITE_IOERR_CLOSE SQLITE_IOERR_COMMIT_ATOMIC SQLITE_IOERR_CONVPATH SQLITE_IOERR_CORRUPTFS SQLITE_IOERR_DATA SQLITE_IOERR_DELETE SQLITE_IOERR_DELETE_NOENT SQLITE_IOERR_DIR_CLOSE SQLITE_IOERR_DIR_FSYNC SQLITE_IOERR_FSTAT SQLITE_IOERR_FSYNC SQLITE_IOERR_GETTEMPPATH SQLITE_IOERR_LOCK SQLITE_IOERR_MMAP SQLITE_IOERR_NOMEM SQLITE_IOERR_RDLOCK SQLITE_IOERR_READ SQLITE_IOERR_ROLLBACK_ATOMIC SQLITE_IOERR_SEEK SQLITE_IOERR_SHMLOCK SQLITE_IOERR_SHMMAP SQLITE_IOERR_SHMOPEN SQLITE_IOERR_SHMSIZE SQLITE_IOERR_SHORT_READ SQLITE_IOERR_TRUNCATE SQLITE_IOERR_UNLOCK SQLITE_IOERR_VNODE SQLITE_IOERR_WRITE SQLITE_LIMIT_ATTACHED SQLITE_LIMIT_COLUMN SQLITE_LIMIT_COMPOUND_SELECT SQLITE_LIMIT_EXPR_DEPTH SQLITE_LIMIT_FUNCTION_ARG SQLITE_LIMIT_LENGTH SQLITE_LIMIT_LIKE_PATTERN_LENGTH SQLITE_LIMIT_SQL_LENGTH SQLITE_LIMIT_TRIGGER_DEPTH SQLITE_LIMIT_VARIABLE_NUMBER SQLITE_LIMIT_VDBE_OP SQLITE_LIMIT_WORKER_THREADS SQLITE_LOCKED SQLITE_LOCKED_SHAREDCACHE SQLITE_LOCKED_VTAB SQLITE_MISMATCH SQLITE_MISUSE SQLITE_NOLFS SQLITE_NOMEM SQLITE_NOTADB SQLITE_NOTFOUND SQLITE_NOTICE SQLITE_NOTICE_RECOVER_ROLLBACK SQLITE_NOTICE_RECOVER_WAL SQLITE_OK_LOAD_PERMANENTLY SQLITE_OK_SYMLINK SQLITE_PERM SQLITE_PROTOCOL SQLITE_RANGE SQLITE_READONLY SQLITE_READONLY_CANTINIT SQLITE_READONLY_CANTLOCK SQLITE_READONLY_DBMOVED SQLITE_READONLY_DIRECTORY SQLITE_READONLY_RECOVERY SQLITE_READONLY_ROLLBACK SQLITE_ROW SQLITE_SCHEMA SQLITE_TOOBIG SQLITE_WARNING SQLITE_WARNING_AUTOINDEX
sqlite3.dbapi2 3.9 OptimizedUnicode
sre_compile 3.11 SRE_FLAG_TEMPLATE
sre_compile 3.14 ATOMIC_GROUP CH_NEGATE POSSESSIVE_REPEAT POSSESSIVE_REPEAT_ONE PatternError
sre_compile 3.9 CALL
sre_constants 3.11 SRE_FLAG_TEMPLATE
sre_constants 3.14 ATOMIC_GROUP CH_NEGATE POSSESSIVE_REPEAT POSSESSIVE_REPEAT_ONE PatternError
sre_constants 3.9 CALL
sre_parse 3.11 SRE_FLAG_TEMPLATE expand_template
sre_parse 3.14 ATOMIC_GROUP CH_NEGATE MAXWIDTH POSSESSIVE_REPEAT POSSESSIVE_REPEAT_ONE PatternError
sre_parse 3.9 CALL Verbose
ssl 3.11 RAND_pseudo_bytes match_hostname wrap_socket
ssl 3.13 SOCK_STREAM SOL_SOCKET SO_TYPE
ssl 3.14 HAS_PHA HAS_PSK HOSTFLAG_NEVER_CHECK_SUBJECT OP_ENABLE_KTLS OP_LEGACY_SERVER_CONNECT Path VERIFY_ALLOW_PROXY_CERTS VERIFY_X509_PARTIAL_CHAIN
stat 3.14 SF_DATALESS SF_FIRMLINK SF_RESTRICTED SF_SETTABLE UF_DATAVAULT UF_SETTABLE UF_TRACKED
statistics 3.11 mul
statistics 3.13 erf
statistics 3.14 LinearRegression acos asin atan correlation cos cosh count covariance defaultdict erfc isfinite isinf itemgetter kde kde_random linear_regression namedtuple pi reduce repeat sin sumprod tan
stringprep 3.13 unicodedata_320
stringprep 3.14 unicodedata
symtable 3.14 DEF_COMP_CELL DEF_COMP_ITER DEF_FREE_CLASS DEF_TYPE_PARAM StrEnum SymbolTableType main
sys 3.14 activate_stack_trampoline deactivate_stack_trampoline exception getunicodeinternedsize is_remote_debug_enabled is_stack_trampoline_active orig_argv remote_exec stdlib_module_names
sysconfig 3.11 pardir
sysconfig 3.14 expand_makefile_vars get_default_scheme get_preferred_scheme
syslog 3.13 LOG_FTP
tarfile 3.14 AbsoluteLinkError AbsolutePathError FilterError LinkFallbackError LinkOutsideDestinationError OutsideDestinationError SpecialFileError data_filter fully_trusted_filter grp pwd tar_filter
termios 3.13 CDSUSP CEOF CEOL CEOT CERASE CFLUSH CINTR CKILL CLNEXT CQUIT CRPRNT CSTART CSTOP CSUSP CWERASE IOCSIZE_MASK IOCSIZE_SHIFT NCC
termios 3.14 EXTPROC IUTF8 tcgetwinsize tcsetwinsize
threading 3.13 get_native_id
threading 3.14 getprofile gettrace setprofile_all_threads settrace_all_threads
time 3.13 thread_time thread_time_ns tzset
tkinter.commondialog 3.9 Frame
token 3.11 ASYNC AWAIT
token 3.14 EXCLAMATION FSTRING_END FSTRING_MIDDLE FSTRING_START SOFT_KEYWORD TSTRING_END TSTRING_MIDDLE TSTRING_START
tokenize 3.11 ASYNC AWAIT StopTokenizing
tokenize 3.13 main
tokenize 3.14 EXCLAMATION FSTRING_END FSTRING_MIDDLE FSTRING_START SOFT_KEYWORD TSTRING_END TSTRING_MIDDLE TSTRING_START
tokenize 3.9 t u
traceback 3.13 ANSIColors
traceback 3.14 BUILTIN_EXCEPTION_LIMIT suppress
tty 3.13 CDSUSP CEOF CEOL CEOT CERASE CFLUSH CINTR CKILL CLNEXT CQUIT CRPRNT CSTART CSTOP CSUSP CWERASE IOCSIZE_MASK IOCSIZE_SHIFT NCC
tty 3.14 EXTPROC IUTF8 cfmakecbreak cfmakeraw tcgetwinsize tcsetwinsize
turtle 3.13 teleport
turtle 3.9 settiltangle
types 3.14 CapsuleType EllipsisType NoneType NotImplementedType UnionType get_original_bases
typing 3.11 AsyncContextManager ContextManager io re
typing 3.13 MethodDescriptorType MethodWrapperType WrapperDescriptorType
typing 3.14 Concatenate LiteralString Never NoDefault NotRequired ParamSpec ParamSpecArgs ParamSpecKwargs ReadOnly Required Self TypeAlias TypeAliasType TypeGuard TypeIs TypeVarTuple Unpack assert_never assert_type clear_overloads dataclass_transform defaultdict evaluate_forward_ref get_overloads get_protocol_members is_protocol is_typeddict override reveal_type
unicodedata 3.9 ucnhash_CAPI
unittest 3.11 findTestCases getTestCaseNames load_tests makeSuite
unittest 3.14 doModuleCleanups enterModuleContext
unittest.case 3.14 enterModuleContext
unittest.loader 3.11 findTestCases getTestCaseNames makeSuite
unittest.mock 3.14 InvalidSpecError RLock ThreadingMixin ThreadingMock fields is_dataclass open_spec
unittest.runner 3.14 get_theme
urllib.parse 3.9 MAX_CACHE_SIZE Quoter
urllib.request 3.13 FancyURLopener MAXFTPCACHE URLopener ftpcache
urllib.robotparser 3.13 merge_entries normalize_pattern normalize_uri translate_pattern
urllib.robotparser 3.14 normalize normalize_path
uuid 3.14 MAX NIL main uuid6 uuid7 uuid8
warnings 3.14 deprecated
wave 3.14 KSDATAFORMAT_SUBTYPE_PCM WAVE_FORMAT_EXTENSIBLE
wave 3.9 Chunk
webbrowser 3.11 Galeon Grail Netscape
webbrowser 3.13 Edge Epiphany parse_args
zipfile 3.11 FastLookup
zipfile 3.14 ZIP_ZSTANDARD ZSTANDARD_VERSION
zipimport 3.14 END_CENTRAL_DIR_LOCATOR_SIZE_64 END_CENTRAL_DIR_SIZE_64 MAX_UINT32 STRING_END_LOCATOR_64 STRING_END_ZIP_64 ZIP64_EXTRA_TAG
"""

# A function, a release, and what another says to a call that works there.
CALLS = r"""
Random 3.9 TypeError: The only supported seed types are: None, int, float, str, bytes, and bytearray.
RegexFlag 3.11 ValueError: (Decimal('N'), None) is not a valid RegexFlag
RegexFlag 3.11 ValueError: (Fraction(N, N), None) is not a valid RegexFlag
RegexFlag 3.11 ValueError: (N, None) is not a valid RegexFlag
RegexFlag 3.11 ValueError: (N.N, None) is not a valid RegexFlag
SystemRandom 3.14 TypeError: unhashable type: 'dict_keys'
SystemRandom 3.14 TypeError: unhashable type: 'list'
SystemRandom 3.14 TypeError: unhashable type: 'set'
cached_property 3.11 AttributeError: 'NoneType' object has no attribute '__module__'
cached_property 3.11 AttributeError: 'dict_keys' object has no attribute '__module__'
cached_property 3.11 AttributeError: 'float' object has no attribute '__module__'
cached_property 3.11 AttributeError: 'int' object has no attribute '__module__'
cached_property 3.11 AttributeError: 'list' object has no attribute '__module__'
cached_property 3.11 AttributeError: 'set' object has no attribute '__module__'
cached_property 3.11 AttributeError: 'str' object has no attribute '__module__'
cached_property 3.11 AttributeError: 'tuple' object has no attribute '__module__'
calendar 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
chr 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
deepcopy 3.14 AttributeError: 'Fraction' object has no attribute 'get'
deepcopy 3.14 AttributeError: 'decimal.Decimal' object has no attribute 'get'
deepcopy 3.14 AttributeError: 'dict_keys' object has no attribute 'get'
deepcopy 3.14 AttributeError: 'float' object has no attribute 'get'
deepcopy 3.14 AttributeError: 'int' object has no attribute 'get'
deepcopy 3.14 AttributeError: 'list' object has no attribute 'get'
deepcopy 3.14 AttributeError: 'set' object has no attribute 'get'
deepcopy 3.14 AttributeError: 'str' object has no attribute 'get'
deepcopy 3.14 AttributeError: 'tuple' object has no attribute 'get'
expandtabs 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
expovariate 3.14 TypeError: Random.expovariate() missing N required positional argument: 'lambd'
expovariate 3.14 TypeError: expovariate() missing N required positional argument: 'lambd'
factorial 3.9 TypeError: 'float' object cannot be interpreted as an integer
fmean 3.14 TypeError: fmean() takes N positional argument but N were given
from_bytes 3.14 TypeError: from_bytes() missing required argument 'byteorder' (pos N)
gauss 3.14 TypeError: gauss() missing N required positional argument: 'sigma'
gauss 3.14 TypeError: gauss() missing N required positional arguments: 'mu' and 'sigma'
getrandbits 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
harmonic_mean 3.14 TypeError: harmonic_mean() takes N positional argument but N were given
median_grouped 3.14 TypeError: unsupported operand type(s) for *: 'decimal.Decimal' and 'float'
month 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
monthcalendar 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
monthrange 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
normalvariate 3.14 TypeError: normalvariate() missing N required positional argument: 'sigma'
normalvariate 3.14 TypeError: normalvariate() missing N required positional arguments: 'mu' and 'sigma'
perm 3.9 TypeError: 'float' object cannot be interpreted as an integer
prcal 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
prmonth 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
randint 3.11 TypeError: 'Fraction' object cannot be interpreted as an integer
randint 3.11 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
randint 3.11 TypeError: 'float' object cannot be interpreted as an integer
randrange 3.11 TypeError: 'Fraction' object cannot be interpreted as an integer
randrange 3.11 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
randrange 3.11 TypeError: 'float' object cannot be interpreted as an integer
sample 3.9 TypeError: Population must be a sequence. For dicts or sets, use sorted(d).
seed 3.9 TypeError: The only supported seed types are: None, int, float, str, bytes, and bytearray.
shuffle 3.9 TypeError: Random.shuffle() takes N positional arguments but N were given
splitlines 3.14 TypeError: 'Fraction' object cannot be interpreted as an integer
splitlines 3.14 TypeError: 'NoneType' object cannot be interpreted as an integer
splitlines 3.14 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
splitlines 3.14 TypeError: 'dict_keys' object cannot be interpreted as an integer
splitlines 3.14 TypeError: 'float' object cannot be interpreted as an integer
splitlines 3.14 TypeError: 'list' object cannot be interpreted as an integer
splitlines 3.14 TypeError: 'set' object cannot be interpreted as an integer
splitlines 3.14 TypeError: 'str' object cannot be interpreted as an integer
splitlines 3.14 TypeError: 'tuple' object cannot be interpreted as an integer
splitlines 3.14 TypeError: an integer is required (got type Fraction)
splitlines 3.14 TypeError: an integer is required (got type NoneType)
splitlines 3.14 TypeError: an integer is required (got type dict_keys)
splitlines 3.14 TypeError: an integer is required (got type list)
splitlines 3.14 TypeError: an integer is required (got type set)
splitlines 3.14 TypeError: an integer is required (got type str)
splitlines 3.14 TypeError: an integer is required (got type tuple)
splitlines 3.14 TypeError: integer argument expected, got float
time 3.9 TypeError: 'decimal.Decimal' object cannot be interpreted as an integer
to_bytes 3.14 TypeError: to_bytes() missing required argument 'byteorder' (pos N)
to_bytes 3.14 TypeError: to_bytes() missing required argument 'length' (pos N)
"""
