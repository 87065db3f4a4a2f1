import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;

/**
 * Calcite interns types by name for the whole JVM, so a program would get an earlier program's Main$Click in place of
 * its own. One program at a time is therefore planned, and the types of its classes are forgotten first.
 */
final class TypeCaches {
    private static final Lock PLANNING = new ReentrantLock(true);
    private static Class<?> factory;

    private TypeCaches() {}

    static void acquire(EnvironmentSettings settings) {
        PLANNING.lock();
        try {
            if (factory == null) {
                Object planner = ((TableEnvironmentImpl) TableEnvironment.create(settings)).getPlanner();
                factory = planner.getClass().getClassLoader().loadClass("org.apache.calcite.rel.type.RelDataTypeFactoryImpl");
            }
            Object cache = read(factory, null, "KEY2TYPE_CACHE");
            Method asMap = cache.getClass().getMethod("asMap");
            asMap.setAccessible(true);
            forget(((Map<?, ?>) asMap.invoke(cache)).values());
            Object interner = read(factory, null, "DATATYPE_CACHE");
            forget(((Map<?, ?>) read(interner.getClass(), interner, "map")).keySet());
        } catch (ReflectiveOperationException e) {
            PLANNING.unlock();
            throw new InternalError("cannot reach Calcite's type caches", e);
        }
    }

    static void release() {
        PLANNING.unlock();
    }

    private static void forget(Collection<?> types) {
        types.removeIf(type -> type.toString().contains("Main$"));
    }

    private static Object read(Class<?> owner, Object instance, String name) throws ReflectiveOperationException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(instance);
    }
}
